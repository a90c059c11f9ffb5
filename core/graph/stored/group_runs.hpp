// Where each rank's part of a file's lists lies. The file has the groups of vertices in turn, and a group is in id
// order, so it has the ranks' parts in turn.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "alhena/core/graph/lists.hpp"
#include "alhena/core/graph/mirrors.hpp"
#include "alhena/core/graph/vertex_order.hpp"

namespace alhena::detail {

class GroupRuns {
 public:
  // Of the vertices, whose positions are called places, or of the entries of lists with these offsets. Collective.
  GroupRuns(const Communicator& communicator, const VertexOrder& order);
  GroupRuns(const Communicator& communicator, const VertexOrder& order, const HostArray<EdgeCount>& offsets);

  std::uint64_t total() const { return starts_.back(); }
  bool is_empty(std::size_t group) const { return starts_[group * ranks_] == starts_[(group + 1) * ranks_]; }

  // This rank's part of a group: where it lies in the file, and in the rank's own arrays.
  IdRange in_file(std::size_t group) const { return of(group, rank_); }
  IdRange here(std::size_t group) const { return {own_starts_[group], own_starts_[group + 1]}; }

  // For runs of vertices. The numbering borrows these.
  Numbering numbering() const;

 private:
  GroupRuns(const Communicator& communicator, std::vector<std::size_t> own_starts);
  IdRange of(std::size_t group, std::size_t rank) const {
    return {starts_[group * ranks_ + rank], starts_[group * ranks_ + rank + 1]};
  }

  std::size_t ranks_;
  std::size_t rank_;
  std::vector<std::size_t> own_starts_;
  std::vector<std::uint64_t> starts_{0};
};

}  // namespace alhena::detail
