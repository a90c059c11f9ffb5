// The strong components of what no rank could settle alone.
#pragma once

#include <cstdint>
#include <functional>

#include "alhena/core/graph/strong/spread.hpp"

namespace alhena::detail {

// Replaces each vertex's name with the smallest in its component. `sources` may have loops and repeats. The graph is
// shrunk, in rounds, until it has at most `most_gathered` edges, and one rank then searches those. Collective.
void name_components(const Spread& spread, Lists sources, HostArray<std::uint32_t>& names, EdgeCount most_gathered,
                     const std::function<void()>& end_round);

}  // namespace alhena::detail
