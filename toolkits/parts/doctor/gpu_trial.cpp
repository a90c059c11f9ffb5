#include "toolkits/parts/doctor/gpu_trial.hpp"

#include <fmt/format.h>

#include <cstdlib>

#include "alhena/core/base/error.hpp"
#include "alhena/gpu/array.hpp"
#include "alhena/gpu/link.hpp"
#include "alhena/gpu/nccl_library.hpp"

namespace alhena::app::detail {

namespace core = alhena::detail;

std::string nccl_version() {
  const char* const setting = std::getenv("ALHENA_NCCL");
  const std::string path = setting == nullptr || *setting == '\0' ? "libnccl.so.2" : setting;
  if (path == "none") throw Error("ALHENA_NCCL turns it off");
  const int version = core::NcclLibrary(path).version;
  return fmt::format("{}.{}.{}", version / 10000, version / 100 % 100, version % 100);
}

std::string try_gpu_link(const Communicator& communicator, const Card& card) {
  const GpuOptions options{.card = card, .nccl_timeout_seconds = 60};
  const auto device = std::make_shared<core::Device>(options);
  const std::vector<std::string> cards = communicator.all_gather_text(core::uuid_of(device->properties()));
  const int rank = communicator.rank();
  const int previous = (rank + communicator.size() - 1) % communicator.size();
  const core::DeviceArray<int> outgoing(device, std::span(&rank, 1));
  int arrived = -1;
  core::DeviceArray<int> incoming(device, std::span<const int>(&arrived, 1));
  core::Sends sends(cards.size());
  core::Receives receives(cards.size());
  sends[(rank + 1) % communicator.size()] = std::as_bytes(std::span(outgoing.data(), 1));
  receives[previous] = std::as_writable_bytes(std::span(incoming.data(), 1));

  const auto link = core::open_link(communicator, device, cards, options);
  link->start(sends, receives)->wait();
  device->copy(&arrived, incoming.data(), sizeof arrived);
  communicator.agree([&] {
    if (arrived == previous) return;
    throw Error(fmt::format("a test value that went {} was damaged. Try ALHENA_NCCL=none", link->description()));
  });
  return link->description();
}

}  // namespace alhena::app::detail
