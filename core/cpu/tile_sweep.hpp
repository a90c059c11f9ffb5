// Dense steps over tiles on the CPU. One thread writes each target, so there are no atomics.
#pragma once

#include <cstddef>
#include <span>

#include "alhena/core/base/inbox.hpp"
#include "alhena/core/base/parallel.hpp"
#include "alhena/core/base/prefetch.hpp"
#include "alhena/core/graph/sides.hpp"

namespace alhena::detail {

template <class Message>
struct TileMessages {
  const Message* of_sources;
  const Message* staged = nullptr;  // by the stripe's wave, if at all
};

// How many edges early memory is asked for.
inline constexpr std::size_t kEdgesAhead = 160;

// Writes a message for each edge of the wave's staged tiles, if is_needed(stripe's number, the tile's Sources).
template <class Message, class Predicate>
void stage_messages(const Tiles& tiles, const Wave& wave, const Message* messages, Message* staged,
                    const Predicate& is_needed) {
  constexpr std::size_t kLine = 16;
  parallel_tasks(wave.columns.size(), [&](std::size_t column) {
    for (const TileNumber number : wave.columns[column]) {
      const TiledStripe& stripe = tiles.stripes[number.stripe];
      if (!is_needed(number.stripe, number.tile < stripe.owned_tiles ? Sources::owned : Sources::mirrors)) continue;
      const Tile& tile = stripe.tiles[number.tile];
      const std::span edges(tiles.edges.data() + tile.edges.begin, tile.edges.size());
      const Message* const from = messages + tile.first_source;
      Message* const to = staged + tile.staged_at.value_or(0);
      std::size_t i = 0;
      for (; i + kEdgesAhead < edges.size(); i += kLine) {
        prefetch_line(&edges[i + kEdgesAhead]);
#pragma GCC unroll 16
        for (std::size_t j = 0; j < kLine; ++j) to[i + j] = from[edges[i + j] >> 16];
      }
      for (; i < edges.size(); ++i) to[i] = from[edges[i] >> 16];
    }
  });
}

// Adds a stripe's messages to `inbox`, whose target 0 is the stripe's first. Most of PageRank's time is this loop.
template <class Stored, class R>
[[gnu::noinline]] void sweep_stripe(const Tiles& tiles, const TiledStripe& stripe, Sources sources,
                                    const TileMessages<typename R::Message> messages, const Inbox<R> inbox,
                                    const R rule) {
  // Each of these saves about a tenth on a Kronecker graph: reading a group's messages before adding any, and asking
  // early for the messages of a tile so thin that the processor sees no stream in them.
  constexpr std::size_t kGroup = 8;
  constexpr EdgeCount kThinTile = 1 << 16;
  const std::span all(stripe.tiles);
  const std::uint32_t* const edges = tiles.edges.data();
  const auto* const data = data_as<Stored>(tiles.data.data());
  const auto add_all = [=](IdRange range, const auto& message_of, const auto& look_ahead) {
    EdgeCount edge = range.begin;
    for (; edge + kEdgesAhead + kGroup <= range.end; edge += kGroup) {
      prefetch_line(edges + edge + kEdgesAhead);
      look_ahead(edge + kEdgesAhead);
      typename R::Message arriving[kGroup];
      std::uint32_t targets[kGroup];
#pragma GCC unroll 8
      for (std::size_t i = 0; i < kGroup; ++i) {
        arriving[i] = carry(rule, *message_of(edge + i), data, edge + i);
        targets[i] = edges[edge + i] & 0xffff;
      }
#pragma GCC unroll 8
      for (std::size_t i = 0; i < kGroup; ++i) inbox.add(targets[i], arriving[i]);
    }
    for (; edge < range.end; ++edge) inbox.add(edges[edge] & 0xffff, carry(rule, *message_of(edge), data, edge));
  };
  for (const Tile& tile : sources == Sources::owned ? all.first(stripe.owned_tiles) : all.subspan(stripe.owned_tiles)) {
    IdRange rest = tile.edges;
    if (tile.staged_at && messages.staged != nullptr) {
      const auto staged = [from = messages.staged + *tile.staged_at, first = rest.begin](EdgeCount edge) {
        return from + (edge - first);
      };
      add_all(rest, staged, [=](EdgeCount edge) { prefetch_line(staged(edge)); });
      continue;
    }
    const auto direct = [from = messages.of_sources + tile.first_source, edges](EdgeCount edge) {
      return from + (edges[edge] >> 16);
    };
    for (const bool is_thin = rest.size() < kThinTile; is_thin && rest.size() > kEdgesAhead; ++rest.begin) {
      prefetch_line(direct(rest.begin + kEdgesAhead));
      inbox.add(edges[rest.begin] & 0xffff, carry(rule, *direct(rest.begin), data, rest.begin));
    }
    add_all(rest, direct, [](EdgeCount) {});
  }
}

}  // namespace alhena::detail
