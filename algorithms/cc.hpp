// Weakly connected components: each vertex gets the smallest id that it is joined to, ignoring direction.
//
// Every vertex starts in a set of its own, and every edge joins the sets of its ends (Galler and Fischer, 1964). The
// sets do that in parallel, and skip most edges of the largest component, so the diameter costs nothing.
#pragma once

#include <utility>

#include "alhena/core/engine/disjoint_sets.hpp"

namespace alhena {

inline constexpr Layouts kComponentsLayouts{.pull = true, .push = true};

template <class Engine>
VertexValues<VertexId> connected_components(Engine& engine) {
  DisjointSets sets(engine);
  sets.join_edges([&](const Round& round) { engine.end_round(round); });
  return std::move(sets).move_to_host();
}

}  // namespace alhena
