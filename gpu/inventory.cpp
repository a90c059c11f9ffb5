#include "alhena/gpu/inventory.hpp"

#include <fmt/format.h>

#include "alhena/core/base/error.hpp"
#include "alhena/gpu/device.hpp"
#include "alhena/gpu/scan.hpp"

namespace alhena::detail {
namespace {

std::string installed_cards() {
  const std::string models = installed_models();
  return models.empty() ? "this host's GPUs" : "the " + models;
}

// What would give a build kernels for a card of this compute capability, such as 90.
std::string remedy_for(int architecture) {
  if (architecture < 70) return "They need a V100 or a later card";
  return fmt::format("Build again in a new folder, with {}CUDAARCHS={}", architecture < 75 ? "CUDA 12 and " : "",
                     architecture);
}

}  // namespace

// With no driver the count is left unwritten, and the error is the same as for an old one; the version tells them
// apart.
std::vector<std::string> visible_cards() {
  int count = 0;
  const cudaError_t status = cudaGetDeviceCount(&count);
  cudaGetLastError();
  int driver = 0;
  cudaDriverGetVersion(&driver);
  if (status == cudaErrorStubLibrary || (status != cudaSuccess && driver == 0))
    throw Error("no NVIDIA driver is installed");
  if (status == cudaErrorInsufficientDriver) {
    throw UnusableCard(fmt::format(
        "the driver of {} supports CUDA {}.{}, which is older than this build's. Update the driver, or build with an "
        "older CUDA",
        installed_cards(), driver / 1000, driver % 1000 / 10));
  }
  if (status == cudaErrorNoDevice || (status == cudaSuccess && count == 0)) {
    throw Error("no GPU is visible. Check CUDA_VISIBLE_DEVICES, and that the job asked for one");
  }
  if (status != cudaSuccess) {
    throw UnusableCard(fmt::format("the driver of {} did not start: {}. If nvidia-smi fails too, reload the driver",
                                   installed_cards(), cudaGetErrorString(status)));
  }
  std::vector<std::string> cards(count);
  for (int index = 0; index < count; ++index) cards[index] = uuid_of(properties_of(index));
  return cards;
}

Card open_card(int index) {
  const cudaDeviceProp properties = properties_of(index);
  const std::string card = fmt::format("the {} (GPU {})", properties.name, index);
  std::size_t free = 0;
  std::size_t total = 0;
  cudaError_t status = cudaSetDevice(index);
  if (status == cudaSuccess) status = cudaMemGetInfo(&free, &total);
  if (status != cudaSuccess) {
    cudaGetLastError();
    throw UnusableCard(fmt::format("{} did not open: {}. See with nvidia-smi whether another process holds it", card,
                                   cudaGetErrorString(status)));
  }
  if (!has_kernels_for_device()) {
    throw UnusableCard(fmt::format("this build has no kernels for {}. {}", card,
                                   remedy_for(10 * properties.major + properties.minor)));
  }
  if (properties.memoryPoolsSupported == 0) {
    throw UnusableCard(fmt::format("{} has no memory pools. If it is virtual, turn on its unified memory", card));
  }
  return {index, properties.name, free};
}

}  // namespace alhena::detail
