// What a graph's file says of its vertices.
#pragma once

#include <string>

#include "alhena/analyzer/table.hpp"
#include "alhena/core/graph/graph.hpp"

namespace alhena::detail {

// The columns `id` and `kind`, where the graph has them. It was read from `path` in this way, or `path` is empty.
// Collective, and throws JobError.
Table vertex_table_of(const Graph<>& graph, const std::string& path, const ReadOptions& reading);

}  // namespace alhena::detail
