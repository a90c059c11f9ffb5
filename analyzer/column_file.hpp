// Columns as text in a file.
#pragma once

#include <span>
#include <string>

#include "alhena/analyzer/column.hpp"
#include "alhena/core/graph/graph.hpp"
#include "alhena/core/io/result_file.hpp"

namespace alhena::detail {

// Writes each vertex's label and values, at full precision, as write_results does. Collective, and throws JobError.
void write_columns(const Graph<>& graph, std::span<const Column> columns, const std::string& path, Header header);

}  // namespace alhena::detail
