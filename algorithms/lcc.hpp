// The local clustering coefficient, as LDBC Graphalytics defines it: of the d(d - 1) directed edges that could join a
// vertex's d distinct neighbours, the share that exist. An undirected edge goes both ways; loops and repeats do not
// count.
//
// Each such edge closes a triangle, so a triangle credits each corner with the edges of the opposite side.
#pragma once

#include <cstdint>

#include "alhena/core/engine/triangles.hpp"

namespace alhena {

inline constexpr Layouts kClusteringLayouts{.pull = true, .backward = true};

struct Clustering {
  VertexValues<double> coefficient;
  std::uint64_t triangles;  // ignoring direction
};

namespace detail {

struct CountNeighboursEdges {
  using Message = std::uint64_t;

  View<const std::uint32_t> neighbours;
  View<double> coefficient;

  ALHENA_HD Message corner(int ways) const { return ways; }
  ALHENA_HD void slot(Vertex vertex, Message edges) const {
    const double degree = neighbours[vertex];
    coefficient[vertex] = static_cast<double>(edges) / (degree * (degree - 1));
  }
};

}  // namespace detail

template <class Engine>
Clustering local_clustering(Engine& engine) {
  Triangles triangles(engine);
  auto coefficient = engine.vertex_array(0.0);
  const std::uint64_t count =
      triangles.process(detail::CountNeighboursEdges{triangles.neighbour_counts(), coefficient.view()});
  engine.end_round({1, 1});
  return {engine.move_to_host(std::move(coefficient)), count};
}

}  // namespace alhena
