// What only messages between ranks can tell: how far their clocks differ, and how fast their links are.
#pragma once

#include "alhena/core/comm/communicator.hpp"

namespace alhena::app::detail {

// This rank's wall clock is ahead of the root's by `seconds`, give or take `doubt`.
struct Skew {
  double seconds = 0;
  double doubt = 0;
};

// Both are collective, and need several ranks.
Skew measure_skew(const Communicator& communicator);
double bytes_per_second_to_next_rank(const Communicator& communicator);

}  // namespace alhena::app::detail
