// The simple undirected graph beneath the loaded one, with each link turned towards its end of higher degree, as the
// back ends see it. Lists are then short, and a triangle is found once, at its lowest corner.
#pragma once

#include <cstddef>
#include <cstdint>

#include "alhena/core/base/types.hpp"

namespace alhena::detail {

// For each node, in order, the earlier nodes that it links to.
struct LinksView {
  const EdgeCount* offsets;
  const std::uint32_t* nodes;
  const std::uint8_t* ways;  // 1 or 2: the directions in which the link has an edge

  ALHENA_HD IdRange of(std::size_t node) const { return {offsets[node], offsets[node + 1]}; }
};

// What a back end's `intersect` does. Each of the `own` links leads from a lowest corner to a middle one, and the
// highest corners are in both their lists. The middle and highest corners' credit is added to the lowest one's links to
// them, so whoever has a node writes nothing that is another's, and needs no atomics.
template <class R>
struct Intersection {
  using Message = typename R::Message;
  R rule;
  LinksView own;
  LinksView middles;
  Message* node_credits;
  Message* link_credits;
  std::uint64_t* node_triangles;
};

}  // namespace alhena::detail
