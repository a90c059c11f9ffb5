// The primitives that work on sets of vertices, compiled once for each back end. Results are the same on every rank,
// unless they are of its own pairs.
#pragma once

#include <vector>

#include "alhena/core/graph/build_graph.hpp"
#include "tests/engine/on_device.hpp"

namespace alhena::test {

// A frontier's size by its own account, and how often it holds each vertex.
struct Membership {
  VertexId size = 0;
  std::vector<int> times;
  bool operator==(const Membership&) const = default;
};

template <class Backend>
struct VertexSets {
  // The union, intersection and difference of the multiples of `a` and those of `b`. Those of 0 are a default frontier,
  // and those of 1 are all_vertices().
  static std::vector<Membership> combine_multiples(const TestGraph& graph, VertexId a, VertexId b);

  static Membership shared(const TestGraph& graph, const RunSetup& setup, VertexId a, VertexId b);

  // A shared neighbour counts for 1 in the first, and for its id plus 1 in the second, which gives every rank's.
  static std::vector<double> count_for_pairs(const TestGraph& graph, const std::vector<Edge<>>& pairs);
  static std::vector<Edge<double>> sum_for_edges(const TestGraph& graph);
};

}  // namespace alhena::test
