// Chooses a few dozen vertices to draw, and finds the links among them in their lists.
#pragma once

#include <cstdint>
#include <vector>

#include "alhena/app/report/report.hpp"

namespace alhena::app::detail {

// The edges in and out of one of this rank's vertices.
std::uint64_t degree_of(const Graph<>& graph, VertexId id);

// Both are collective, and throw JobError.
Report::Section links_among_leaders(const Graph<>& graph, const std::vector<Ranking>& rankings);
Report::Section links_among_groups(const Graph<>& graph, const Ranking& ranking, const VertexValues<VertexId>& groups);

}  // namespace alhena::app::detail
