// For the tests that run a primitive on an engine of their own.
#pragma once

#include <vector>

#include "alhena/core/cpu/backend.hpp"
#include "alhena/core/engine/engine.hpp"
#include "alhena/gpu/backend.hpp"
#include "tests/analyzer/results.hpp"

namespace alhena::test {

// Empty, small, and with a hub that a GPU gives a whole block.
inline std::vector<TestGraph> sample_graphs() {
  std::vector<TestGraph> graphs{{}, {.vertices = 1}};
  for (std::uint64_t seed = 0; seed < 8; ++seed) graphs.push_back(random_graph(seed, 5 + 6 * seed, 60 * seed));
  graphs.push_back({.vertices = 150, .directed = false, .weighted = true});
  for (VertexId i = 0; i < 1100; ++i) graphs.back().edges.push_back({0, i % 150, static_cast<double>(i % 7)});
  return graphs;
}

template <class EdgeData, class Body>
auto on_own_device(const Graph<EdgeData>& graph, const Body& body) {
  const GpuOptions options = gpu_options(shard_of(graph), {});
  const auto run = [&](auto&& engine) { return body(engine); };
  return uses_gpu() ? run(Engine<Gpu, EdgeData>(graph, options)) : run(Engine<Cpu, EdgeData>(graph));
}

}  // namespace alhena::test
