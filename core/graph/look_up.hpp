// Reads a table that the ranks hold in runs, by any ids.
#pragma once

#include <cstddef>
#include <span>

#include "alhena/core/base/types.hpp"
#include "alhena/core/comm/communicator.hpp"
#include "alhena/core/graph/partition.hpp"

namespace alhena::detail {

// Of ranks whose runs follow each other from 0. Collective.
Partition partition_of(const Communicator& communicator, IdRange held);

// Throws JobError unless every rank's ids are below `vertices`. Collective.
void require_vertices(const Communicator& communicator, std::span<const VertexId> ids, VertexId vertices);

// found[i] = the item of ids[i], where this rank has the `items` of `held`. Collective; throws JobError.
void look_up(const Communicator& communicator, IdRange held, const void* items, std::size_t item_bytes,
             std::span<const VertexId> ids, void* found);

}  // namespace alhena::detail
