#include "alhena/core/graph/partition.hpp"

#include <algorithm>
#include <bit>

namespace alhena::detail {

// All boundaries are found together, a bit at a time: each is the last id before which the cost is within its goal.
Partition balance(const Communicator& communicator, VertexId vertices,
                  const std::function<std::uint64_t(VertexId)>& cost_below, std::span<const double> shares) {
  const auto ranks = static_cast<std::size_t>(communicator.size());
  std::vector<double> goals(ranks + 1);
  for (std::size_t rank = 0; rank < ranks; ++rank) goals[rank + 1] = goals[rank] + (shares.empty() ? 1 : shares[rank]);
  const double scale = static_cast<double>(communicator.sum(cost_below(vertices))) / goals.back();

  std::vector<VertexId> starts(ranks);
  std::vector<std::uint64_t> mine(ranks);
  for (VertexId bit = std::bit_floor(vertices); bit > 0; bit /= 2) {
    for (std::size_t rank = 0; rank < ranks; ++rank) {
      mine[rank] = cost_below(std::min(starts[rank] + bit, vertices));
    }
    const HostArray<std::uint64_t> all = communicator.all_gather_each<std::uint64_t>(mine);
    for (std::size_t rank = 1; rank < ranks; ++rank) {
      std::uint64_t cost = 0;
      for (std::size_t from = 0; from < ranks; ++from) cost += all[from * ranks + rank];
      if (starts[rank] + bit <= vertices && static_cast<double>(cost) <= goals[rank] * scale) starts[rank] += bit;
    }
  }
  starts.push_back(vertices);
  return Partition(std::move(starts));
}

}  // namespace alhena::detail
