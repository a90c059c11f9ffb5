// Graphs on which a fixed width of buckets, or plain rounds, do far too much work. Searches start at vertex 0.
#pragma once

#include <cmath>
#include <functional>
#include <random>

#include "tests/engine/graphs.hpp"

namespace alhena::test {

// An undirected square grid.
inline TestGraph lattice(VertexId side, const std::function<double(std::mt19937_64&)>& weight) {
  TestGraph graph{.vertices = side * side, .directed = false, .weighted = true};
  std::mt19937_64 random(1);
  for (VertexId id = 0; id < graph.vertices; ++id) {
    if (id % side > 0) graph.edges.push_back({id - 1, id, weight(random)});
    if (id >= side) graph.edges.push_back({id - side, id, weight(random)});
  }
  return graph;
}

// A path of unit edges. The source has a longer way to each of its vertices, so that all wait from the start, and each
// is improved by every one before it. One edge elsewhere makes the mean weight useless.
inline TestGraph fan(VertexId length) {
  TestGraph graph{length + 3, {{length + 1, length + 2, 1e15}}, true, true};
  for (VertexId id = 1; id <= length; ++id) {
    graph.edges.push_back({0, id, 2.0 * static_cast<double>(id)});
    if (id < length) graph.edges.push_back({id, id + 1, 1});
  }
  return graph;
}

}  // namespace alhena::test
