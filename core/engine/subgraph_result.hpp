// What `subgraph` and Analyzer::subgraph give. It needs no engine.
#pragma once

#include "alhena/core/engine/vertex_array.hpp"
#include "alhena/core/graph/graph.hpp"

namespace alhena {

template <class EdgeData>
struct Subgraph {
  Graph<EdgeData> graph;
  VertexValues<VertexId> origin;  // for each vertex that this rank owns in `graph`, its id in the whole graph
};

}  // namespace alhena
