// Where a rank's items stand when all ranks' are laid end to end.
#pragma once

#include <cstdint>
#include <numeric>

#include "alhena/core/comm/communicator.hpp"

namespace alhena::detail {

struct RunningSum {
  std::uint64_t before;  // over the earlier ranks
  std::uint64_t total;
};

// Collective.
inline RunningSum running_sum(const Communicator& communicator, std::uint64_t mine) {
  const HostArray<std::uint64_t> all = communicator.all_gather(mine);
  return {std::reduce(all.begin(), all.begin() + communicator.rank()), std::reduce(all.begin(), all.end())};
}

}  // namespace alhena::detail
