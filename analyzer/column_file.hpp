// Columns in a file.
#pragma once

#include <span>

#include "alhena/analyzer/column.hpp"
#include "alhena/core/graph/graph.hpp"
#include "alhena/core/io/output/table_writer.hpp"

namespace alhena::detail {

// Writes each vertex's label and values, at full precision, and the edges too as GraphML or GEXF. A table has a
// header and every vertex. A toolkit's lone column is no table: it has no header in TSV, and if it is of matches, rows
// for those alone. Collective, and throws JobError.
[[nodiscard]] Warnings write_columns(const Graph<>& graph, std::span<const Column> columns,
                                     const Destination& destination, bool is_table = true);

}  // namespace alhena::detail
