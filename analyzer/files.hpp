// What a graph's file says of its vertices.
#pragma once

#include "alhena/analyzer/table.hpp"
#include "alhena/core/graph/graph.hpp"

namespace alhena::detail {

// The columns `id` and `kind`, where the graph has them. Collective, and throws JobError.
Table vertex_table_of(const Graph<>& graph);

}  // namespace alhena::detail
