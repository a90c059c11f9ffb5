// Strong components, from the lists in each rank's host memory.
#pragma once

#include <functional>
#include <span>

#include "alhena/core/graph/shard.hpp"

namespace alhena::detail {

// The smallest id in each owned vertex's component, in id order. All ranks' `known` vertices lie in one component, and
// `entering` are the others that have an edge to one of those. Collective.
HostArray<VertexId> find_strong_components(const Shard& shard, std::span<const Vertex> known,
                                           std::span<const Vertex> entering, const std::function<void()>& end_round);

}  // namespace alhena::detail
