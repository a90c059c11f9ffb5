#pragma once

#include "alhena/gpu/link.hpp"

namespace alhena::detail {

// A link from card to card. Collective: throws JobError, with the reason, unless it works on every rank.
// Destroying it lets what was sent arrive, and may wait for the other ranks to destroy theirs.
std::unique_ptr<Link> open_nccl_link(const Communicator& communicator, const std::shared_ptr<Device>& device,
                                     const GpuOptions& options);

}  // namespace alhena::detail
