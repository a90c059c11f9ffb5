// The doctor's checks that need the CUDA runtime. A build with no CUDA has a version that says so.
#pragma once

#include <string>

#include "alhena/gpu/cards.hpp"

namespace alhena::app::detail {

// The version of the library that a run would open. Throws Error with the reason if there is none.
std::string nccl_version();

// Passes a value round the ranks' cards as a run would, and says which way it went. Collective, for several ranks that
// all have a card. Throws if the value does not arrive.
std::string try_gpu_link(const Communicator& communicator, const Card& card);

}  // namespace alhena::app::detail
