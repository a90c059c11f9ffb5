// Dense steps over tiles on the CPU. One thread writes each target, so there are no atomics.
#pragma once

#include <cstddef>
#include <span>

#include "alhena/core/base/inbox.hpp"
#include "alhena/core/graph/host_layouts.hpp"

namespace alhena::detail {

// Adds a stripe's messages to `inbox`, whose target 0 is the stripe's first. Most of PageRank's time is this loop.
template <class Stored, class R>
[[gnu::noinline]] void sweep_stripe(const Tiles& tiles, const TiledStripe& stripe, Sources sources,
                                    const typename R::Message* messages, const Inbox<R> inbox, const R rule) {
  // Each of these saves about a tenth on a Kronecker graph: reading a group's messages before adding any, and asking
  // early for the messages of a tile so thin that the processor sees no stream in them.
  constexpr std::size_t kGroup = 8;
  constexpr std::size_t kAhead = 160;
  constexpr EdgeCount kThinTile = 1 << 16;
  const std::span all(stripe.tiles);
  const std::uint32_t* const edges = tiles.edges.data();
  const auto* const data = data_as<Stored>(tiles.data.data());
  for (const Tile tile : sources == Sources::owned ? all.first(stripe.owned_tiles) : all.subspan(stripe.owned_tiles)) {
    const typename R::Message* const from = messages + tile.first_source;
    EdgeCount edge = tile.edges.begin;
    for (; tile.edges.size() < kThinTile && edge + kAhead < tile.edges.end; ++edge) {
      __builtin_prefetch(from + (edges[edge + kAhead] >> 16));
      inbox.add(edges[edge] & 0xffff, carry(rule, from[edges[edge] >> 16], data, edge));
    }
    for (; edge + kAhead < tile.edges.end; edge += kGroup) {
      __builtin_prefetch(edges + edge + kAhead);
      typename R::Message arriving[kGroup];
      std::uint32_t targets[kGroup];
#pragma GCC unroll 8
      for (std::size_t i = 0; i < kGroup; ++i) {
        arriving[i] = carry(rule, from[edges[edge + i] >> 16], data, edge + i);
        targets[i] = edges[edge + i] & 0xffff;
      }
#pragma GCC unroll 8
      for (std::size_t i = 0; i < kGroup; ++i) inbox.add(targets[i], arriving[i]);
    }
    for (; edge < tile.edges.end; ++edge)
      inbox.add(edges[edge] & 0xffff, carry(rule, from[edges[edge] >> 16], data, edge));
  }
}

}  // namespace alhena::detail
