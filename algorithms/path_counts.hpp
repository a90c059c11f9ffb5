// The number of shortest paths, in hops, from a source to each vertex: the forward half of Brandes's method.
#pragma once

#include <cstdint>

#include "alhena/algorithms/bc.hpp"

namespace alhena {

// 0 for a vertex that is not reached, and infinity for a count beyond a double. Needs kBfsLayouts.
template <class Engine>
VertexValues<double> path_counts(Engine& engine, VertexId source) {
  auto frontier = engine.only(source);
  auto depth = engine.vertex_array(kUnreached);
  auto paths = engine.vertex_array(0.0);
  engine.fill(depth, 0, frontier);
  engine.fill(paths, 1, frontier);
  for (std::uint32_t level = 1; !frontier.empty(); ++level) {
    frontier = engine.process_edges(detail::CountPaths<double>{depth.view(), paths.view(), level}, frontier);
  }
  return engine.move_to_host(std::move(paths));
}

}  // namespace alhena
