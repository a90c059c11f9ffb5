#pragma once

#include "alhena/core/graph/graph.hpp"

namespace alhena {

// The graph with no direction, weights, loops or parallel edges. Each rank owns the same vertices as before, whatever
// the shares say. Collective; throws JobError.
Graph<> simple_undirected(const Graph<>& graph, const LoadOptions& options = {});

}  // namespace alhena
