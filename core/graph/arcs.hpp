// One pass over a source's edges as arcs, which are directed: an undirected edge is two arcs, and a loop is one.
#pragma once

#include <cstddef>
#include <functional>

#include "alhena/core/comm/communicator.hpp"
#include "alhena/core/io/edge_source.hpp"

namespace alhena::detail {

// Calls `visit` with this rank's next batch, and the fraction of the pass that it completes. Every rank makes the same
// number of calls, some with no arcs, so `visit` may communicate. Collective; throws JobError for a damaged source.
void for_each_arc_batch(const Communicator& communicator, EdgeSource& source, std::size_t batch_edges,
                        const std::function<void(EdgeBatch arcs, double done)>& visit);

}  // namespace alhena::detail
