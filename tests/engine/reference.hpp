// Each algorithm straight from its definition, serial and slow. Nothing here uses the library.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <vector>

#include "tests/engine/graphs.hpp"

namespace alhena::test::reference {

inline constexpr std::uint32_t kUnreached = 0xffffffff;

// In either direction, and without the vertex itself.
std::vector<std::set<VertexId>> neighbour_sets(const TestGraph& graph);

// With a damping of 0.85. `personalization` may be empty.
std::vector<double> pagerank(const TestGraph& graph, std::uint64_t iterations,
                             std::vector<double> personalization = {});

std::vector<std::uint32_t> depths(const TestGraph& graph, VertexId source);

// Nothing if a negative cycle is in reach.
std::optional<std::vector<double>> distances(const TestGraph& graph, VertexId source);

std::vector<VertexId> components(const TestGraph& graph);

// The sum of the sources' dependencies. Counts are long doubles, which reach 2^16383.
std::vector<double> dependencies(const TestGraph& graph, const std::vector<VertexId>& sources);

std::vector<VertexId> label_propagation(const TestGraph& graph, std::uint64_t iterations);
std::vector<double> clustering(const TestGraph& graph);
std::uint64_t triangles(const TestGraph& graph);
std::vector<std::uint32_t> cores(const TestGraph& graph);

}  // namespace alhena::test::reference
