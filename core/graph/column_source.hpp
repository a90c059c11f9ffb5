// An EdgeSource that reads a caller's columns a batch at a time, so they must outlive it.
#pragma once

#include <optional>

#include "alhena/core/comm/communicator.hpp"
#include "alhena/core/graph/columns.hpp"
#include "alhena/core/io/basic_source.hpp"

namespace alhena::detail {

// Each checks all of the input first. `vertices` is the same on every rank. Collective; throws JobError.
SourcePointer column_source(const Communicator& communicator, const IdColumns& edges, std::optional<VertexId> vertices);
SourcePointer column_source(const Communicator& communicator, const LabelColumns& edges,
                            std::optional<VertexId> vertices);
SourcePointer column_source(const Communicator& communicator, const CompressedRows& rows,
                            std::optional<VertexId> vertices);

}  // namespace alhena::detail
