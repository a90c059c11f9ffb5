// What only messages between ranks can tell: how their clocks differ, and how well their links work.
#pragma once

#include <string>

#include "alhena/core/comm/communicator.hpp"

namespace alhena::app::detail {

// This rank's wall clock is ahead of the root's by `seconds`, give or take `doubt`.
struct Skew {
  double seconds = 0;
  double doubt = 0;
};

// All are collective, and need several ranks.
Skew measure_skew(const Communicator& communicator);
double bytes_per_second_to_next_rank(const Communicator& communicator);

// The rank that this one's watchdog cannot reach, as "rank 0 on node1". Nothing if it can, or if watching is off.
std::string unwatched_rank(const Communicator& communicator);

}  // namespace alhena::app::detail
