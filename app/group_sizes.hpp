// How many vertices each group has.
#pragma once

#include <cstdint>
#include <span>

#include "alhena/core/engine/vertex_array.hpp"

namespace alhena::app::detail {

// `groups` has the id that names the group of each of `owned`. Gives the size of the group that each of those names.
// Collective.
VertexValues<std::uint32_t> group_sizes(const Communicator& communicator, IdRange owned,
                                        std::span<const VertexId> groups);

}  // namespace alhena::app::detail
