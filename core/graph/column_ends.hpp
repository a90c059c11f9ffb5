// The ends of one rank's edges, read on demand from columns that have been checked.
#pragma once

#include <functional>
#include <span>

#include "alhena/core/graph/columns.hpp"
#include "alhena/core/io/edge_source.hpp"

namespace alhena::detail {

struct ColumnEnds {
  EdgeCount count = 0;
  std::function<void(EdgeCount first, std::span<StoredEdge> edges)> read;  // several threads may call it at once
};

ColumnEnds ends_of(const IntegerColumn& sources, const IntegerColumn& targets);

// `run` is the part of the neighbours that the offsets cover.
ColumnEnds ends_of(const CompressedRows& rows, IdRange run);

}  // namespace alhena::detail
