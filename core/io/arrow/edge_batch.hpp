// Rows of Arrow's columns into edges.
#pragma once

#include <optional>

#include "alhena/core/io/arrow/column.hpp"
#include "alhena/core/io/text/edge_parser.hpp"

namespace alhena::detail {

// Whether a column can give labels or weights.
bool can_give_edges(ValueType type);

struct ColumnsOfEdges {
  ArrowColumn sources;
  ArrowColumn targets;
  std::optional<ArrowColumn> weights;
};

// A row with an end that is null or empty gives no edge. Any number of threads may share the dictionary. Throws Error
// for an end that is a fraction or is too long, and for a weight that is no finite number.
EdgeChunk take_edges(const ColumnsOfEdges& columns, IdRange rows, LabelDictionary& dictionary);

}  // namespace alhena::detail
