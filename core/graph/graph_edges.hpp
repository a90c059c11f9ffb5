#pragma once

#include "alhena/core/graph/shard.hpp"
#include "alhena/core/io/basic_source.hpp"

namespace alhena::detail {

// A copy of a loaded graph's edges, with the shard's labels, which it borrows. An undirected edge leads from its
// smaller id. Collective; throws JobError.
SourcePointer edges_of(const Shard& shard);

}  // namespace alhena::detail
