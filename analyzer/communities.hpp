// Leiden's communities, for a program that need have no Analyzer. The measure `leiden` runs the same compiled code.
#pragma once

#include "alhena/core/engine/vertex_array.hpp"
#include "alhena/core/graph/graph.hpp"

namespace alhena::detail {

struct FoundCommunities {
  VertexValues<VertexId> groups;
  double modularity;
};

// With the default options, on every rank's CPUs. Collective, and throws JobError.
FoundCommunities find_communities(const Graph<>& graph);

}  // namespace alhena::detail
