#include "alhena/core/graph/stored/group_runs.hpp"

#include <algorithm>
#include <utility>

namespace alhena::detail {
namespace {

std::vector<std::size_t> entries_before(std::vector<std::size_t> vertices, const HostArray<EdgeCount>& offsets) {
  for (std::size_t& vertex : vertices) vertex = offsets[vertex];
  return vertices;
}

}  // namespace

GroupRuns::GroupRuns(const Communicator& communicator, const VertexOrder& order)
    : GroupRuns(communicator, order.group_starts) {}

GroupRuns::GroupRuns(const Communicator& communicator, const VertexOrder& order, const HostArray<EdgeCount>& offsets)
    : GroupRuns(communicator, entries_before(order.group_starts, offsets)) {}

GroupRuns::GroupRuns(const Communicator& communicator, std::vector<std::size_t> own_starts)
    : ranks_(communicator.size()), rank_(communicator.rank()), own_starts_(std::move(own_starts)) {
  const HostArray<std::size_t> all = communicator.all_gather_each<std::size_t>(own_starts_);
  for (std::size_t group = 0; group < kGroups; ++group) {
    for (std::size_t rank = 0; rank < ranks_; ++rank) {
      const std::size_t* const start = &all[rank * own_starts_.size() + group];
      starts_.push_back(starts_.back() + (start[1] - start[0]));
    }
  }
}

Numbering GroupRuns::numbering() const {
  Numbering places;
  std::vector<VertexId> own_ends;
  for (std::size_t group = 0; group < kGroups; ++group) {
    for (std::size_t rank = 0; rank < ranks_; ++rank) places.runs.push_back({of(group, rank), static_cast<int>(rank)});
    own_ends.push_back(in_file(group).end);
  }
  places.index_of = [this, own_ends = std::move(own_ends)](std::uint32_t place) {
    const std::size_t group = std::ranges::upper_bound(own_ends, place) - own_ends.begin();
    return static_cast<std::uint32_t>(here(group).begin + (place - in_file(group).begin));
  };
  return places;
}

}  // namespace alhena::detail
