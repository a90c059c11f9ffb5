// Which rank owns which vertices: one contiguous chunk each, in rank order. A chunk may be empty.
#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <utility>
#include <vector>

#include "alhena/core/base/types.hpp"
#include "alhena/core/comm/communicator.hpp"

namespace alhena::detail {

class Partition {
 public:
  Partition() = default;
  explicit Partition(std::vector<VertexId> starts) : starts_(std::move(starts)) {}

  VertexId vertices() const { return starts_.back(); }
  IdRange range(int rank) const { return {starts_[rank], starts_[rank + 1]}; }

  // A binary search with no branch to mispredict, since the loader asks for every edge.
  int owner(VertexId id) const {
    std::size_t low = 0;
    for (std::size_t count = starts_.size() - 1; count > 1; count -= count / 2) {
      low += starts_[low + count / 2] <= id ? count / 2 : 0;
    }
    return static_cast<int>(low);
  }

 private:
  std::vector<VertexId> starts_;  // each rank's first id, and then the vertex count
};

// Before there is a partition, vertices are dealt out like cards: rank r has ids r, r + ranks, and so on.
// This is how many of the ids below `end` this rank has.
inline std::size_t dealt_below(const Communicator& communicator, VertexId end) {
  return divide_up(end > VertexId(communicator.rank()) ? end - communicator.rank() : 0, communicator.size());
}

// Chunks whose costs are in the proportions of `shares`, or equal if that is empty. Each vertex is counted by one rank,
// and cost_below(id) is the cost of those below that id that this rank counts. Collective.
Partition balance(const Communicator& communicator, VertexId vertices,
                  const std::function<std::uint64_t(VertexId)>& cost_below, std::span<const double> shares);

}  // namespace alhena::detail
