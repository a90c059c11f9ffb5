#include "alhena/gpu/inventory.hpp"

#include <fmt/format.h>

#include "alhena/core/base/error.hpp"
#include "alhena/gpu/device.hpp"
#include "alhena/gpu/scan.hpp"

namespace alhena::detail {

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
    throw Error(
        fmt::format("the NVIDIA driver supports CUDA {}.{}, which is older than this build's. Update the driver, "
                    "or build with an older CUDA",
                    driver / 1000, driver % 1000 / 10));
  }
  if (status == cudaErrorNoDevice || (status == cudaSuccess && count == 0)) {
    throw Error("no GPU is visible. Check CUDA_VISIBLE_DEVICES, and that the job asked for one");
  }
  check(status);
  std::vector<std::string> cards(count);
  for (int index = 0; index < count; ++index) cards[index] = uuid_of(properties_of(index));
  return cards;
}

Card open_card(int index) {
  const cudaDeviceProp properties = properties_of(index);
  check(cudaSetDevice(index));
  std::size_t free = 0;
  std::size_t total = 0;
  check(cudaMemGetInfo(&free, &total));
  if (!has_kernels_for_device()) {
    throw Error(fmt::format("this build has no kernels for the {}. Build again with CUDAARCHS={}{}", properties.name,
                            properties.major, properties.minor));
  }
  if (properties.memoryPoolsSupported == 0) throw Error(fmt::format("the {} has no memory pools", properties.name));
  return {index, properties.name, free};
}

}  // namespace alhena::detail
