// The neighbourhood of some vertices: all that lie within a number of hops of any of them, ignoring direction. It is a
// breadth-first search from all of them at once (Moore, 1959), which stops at that depth.
#pragma once

#include <cstdint>
#include <vector>

#include "alhena/algorithms/bfs.hpp"

namespace alhena {

inline constexpr Layouts kNeighbourhoodLayouts{.pull = true, .push = true, .backward = true};

// A predicate for `select` or `subgraph`.
struct IsReached {
  View<const std::uint32_t> depth;
  ALHENA_HD bool operator()(Vertex vertex) const { return depth[vertex] != kUnreached; }
};

// Each vertex's hops from the nearest centre, or kUnreached beyond `hops`.
template <class Engine>
typename Engine::template Array<std::uint32_t> neighbourhood(Engine& engine, const std::vector<VertexId>& centres,
                                                             std::uint64_t hops) {
  auto depth = engine.vertex_array(kUnreached);
  for (const VertexId centre : centres) engine.fill(depth, 0, engine.only(centre));
  auto frontier = centres.size() == 1 ? engine.only(centres.front())
                                      : engine.select(IsReached{depth.view()}, engine.all_vertices());
  for (std::uint32_t level = 1; level <= hops && !frontier.empty(); ++level) {
    frontier = engine.process_edges(detail::ReachLevel{depth.view(), level}, frontier, Direction::both);
    engine.end_round(Round{.number = level, .active = frontier.size()});
  }
  return depth;
}

}  // namespace alhena
