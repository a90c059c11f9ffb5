// How values in device memory reach other ranks.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "alhena/core/comm/communicator.hpp"
#include "alhena/gpu/device.hpp"

namespace alhena::detail {

class Link {
 public:
  virtual ~Link() = default;

  // As Communicator::start, for device memory. It sends what the kernels so far leave; kernels launched before `wait`
  // run while it travels, and those launched after see what came.
  virtual std::unique_ptr<Transfer> start(const Sends& sends, const Receives& receives) = 0;

  // Completes "values travel ...".
  virtual std::string description() const = 0;
};

// NCCL if every rank has a card of its own and can open the library, and otherwise pinned memory and the communicator.
// `cards` has each rank's UUID, or nothing for a CPU. Collective only if all have one.
std::unique_ptr<Link> open_link(const Communicator& communicator, const std::shared_ptr<Device>& device,
                                const std::vector<std::string>& cards, const GpuOptions& options);

}  // namespace alhena::detail
