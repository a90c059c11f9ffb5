// The graph on which devices are timed.
#pragma once

#include <cstdint>
#include <random>

#include "alhena/core/base/memory.hpp"
#include "alhena/core/io/edge_source.hpp"

namespace alhena::detail {

inline constexpr std::size_t kTrialEdgesPerVertex = 16;

// Among 2^scale vertices. Each bit of an id is set one time in four, which is about the skew of a Kronecker graph.
inline HostArray<StoredEdge> trial_edges(unsigned scale) {
  const VertexId vertices = VertexId{1} << scale;
  HostArray<StoredEdge> edges(vertices * kTrialEdgesPerVertex);
  std::mt19937_64 random;
  for (auto& edge : edges) {
    std::uint64_t bits = random();
    bits &= random();
    edge = {static_cast<std::uint32_t>(bits % vertices), static_cast<std::uint32_t>((bits >> 32) % vertices)};
  }
  return edges;
}

}  // namespace alhena::detail
