// A column of groups, as a page uses it. Everything here is collective.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "alhena/app/report/scores.hpp"

namespace alhena::app::detail {

struct GroupTotals {
  std::uint64_t size = 0;
  double sum = 0;  // of its members' finite values
};

struct Grouping {
  Grouping(const Graph<>& graph, ColumnInfo described, std::span<const VertexId> members_groups);

  // The first few members of each of the largest groups.
  std::vector<VertexId> leaders(const Communicator& communicator, const Scores& scores) const;

  // One for each of `named`, which every rank gives alike.
  std::vector<GroupTotals> totals(const Communicator& communicator, const Scores& scores,
                                  const std::vector<VertexId>& named) const;

  ColumnInfo info;
  VertexValues<VertexId> groups;
  VertexValues<std::uint32_t> sizes;  // of the group that each vertex names
  std::uint64_t count = 0;
};

}  // namespace alhena::app::detail
