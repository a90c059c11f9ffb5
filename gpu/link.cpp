#include "alhena/gpu/link.hpp"

#include <cstdlib>
#include <set>

#include "alhena/core/base/error.hpp"
#include "alhena/gpu/array.hpp"
#include "alhena/gpu/nccl_link.hpp"

namespace alhena::detail {
namespace {

// NCCL takes two ranks on one card if NCCL_HOSTID tells each that it has a host of its own. NVIDIA does not support
// that, so it is only for checking this link where there is one card. Set it on all ranks or none.
bool poses_as_own_host() { return std::getenv("ALHENA_TEST_NCCL_SHARES_CARD") != nullptr; }

// Spans of the same sizes as `like`, end to end in pinned memory.
template <class Spans>
Receives pinned_like(const Spans& like, DeviceArray<std::byte>& buffer, const std::shared_ptr<Device>& device) {
  std::vector<std::size_t> offsets{0};
  for (const auto bytes : like) offsets.push_back(offsets.back() + bytes.size());
  return byte_spans(reserve_in<std::byte>(buffer, device, offsets.back(), Place::pinned_host), offsets);
}

// What is sent may itself be in pinned memory, if the card had no room for it.
template <class Spans>
void enqueue_copies(const Device& device, const Receives& to, const Spans& from) {
  for (std::size_t rank = 0; rank < to.size(); ++rank) {
    if (!to[rank].empty())
      check(cudaMemcpyAsync(to[rank].data(), from[rank].data(), to[rank].size(), cudaMemcpyDefault, device.stream()));
  }
}

class StagedTransfer final : public Transfer {
 public:
  StagedTransfer(const Device& device, std::unique_ptr<Transfer> network, Receives staged, Receives receives)
      : device_(device), network_(std::move(network)), staged_(std::move(staged)), receives_(std::move(receives)) {}

  bool poll() override { return network_->poll(); }
  void wait() override {
    network_->wait();
    enqueue_copies(device_, receives_, staged_);
  }

 private:
  const Device& device_;
  std::unique_ptr<Transfer> network_;
  Receives staged_;
  Receives receives_;
};

class StagedLink final : public Link {
 public:
  StagedLink(Communicator communicator, std::shared_ptr<Device> device, std::string reason)
      : communicator_(std::move(communicator)), device_(std::move(device)), reason_(std::move(reason)) {}

  std::unique_ptr<Transfer> start(const Sends& sends, const Receives& receives) override {
    const Receives outgoing = pinned_like(sends, outgoing_, device_);
    enqueue_copies(*device_, outgoing, sends);
    device_->synchronize();  // which also ends the last transfer's copies out of `incoming_`
    Receives incoming = pinned_like(receives, incoming_, device_);
    auto network = communicator_.start({outgoing.begin(), outgoing.end()}, incoming);
    return std::make_unique<StagedTransfer>(*device_, std::move(network), std::move(incoming), receives);
  }

  std::string description() const override { return "through pinned memory and MPI, as " + reason_; }

 private:
  Communicator communicator_;
  std::shared_ptr<Device> device_;
  std::string reason_;
  DeviceArray<std::byte> outgoing_;
  DeviceArray<std::byte> incoming_;
};

}  // namespace

std::unique_ptr<Link> open_link(const Communicator& communicator, const std::shared_ptr<Device>& device,
                                const std::vector<std::string>& cards, const GpuOptions& options) {
  const auto staged = [&](std::string reason) {
    return std::make_unique<StagedLink>(communicator, device, std::move(reason));
  };
  const std::set<std::string> distinct(cards.begin(), cards.end());
  if (cards.size() == 1) return staged("there is one rank");
  if (distinct.contains("")) return staged("some ranks use the CPU");
  if (distinct.size() < cards.size() && !poses_as_own_host()) return staged("some ranks share a GPU");
  try {
    return open_nccl_link(communicator, device, options);
  } catch (const JobError& error) {
    return staged(error.what());
  }
}

}  // namespace alhena::detail
