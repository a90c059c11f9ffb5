// Dense steps over tiles on the CPU. One thread writes each target, so there are no atomics.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

#include "alhena/core/base/inbox.hpp"
#include "alhena/core/base/parallel.hpp"
#include "alhena/core/base/prefetch.hpp"
#include "alhena/core/base/streaming.hpp"
#include "alhena/core/graph/sides.hpp"

namespace alhena::detail {

template <class Message>
struct TileMessages {
  const Message* of_sources;
  const Message* staged = nullptr;  // by the stripe's wave, if at all
};

// How many edges early memory is asked for: what it takes to answer, at half a nanosecond an edge.
inline constexpr std::size_t kEdgesAhead = 512;

// `next` are the edges that will be staged after these. They lie far away.
template <class Message>
void stage_tile(std::span<const std::uint32_t> edges, const std::uint32_t* next, const Message* from, Message* to,
                const Streamer& streamer) {
  std::size_t i = 0;
  for (; i + kStagedAtOnce <= edges.size(); i += kStagedAtOnce) {
    const std::size_t later = i + std::min(2 * kEdgesAhead, edges.size());
    prefetch_far_line(later < edges.size() ? edges.data() + later : next + (later - edges.size()));
    Message group[kStagedAtOnce];
#pragma GCC unroll 16
    for (std::size_t j = 0; j < kStagedAtOnce; ++j) group[j] = from[edges[i + j] >> 16];
    streamer.write(to + i, group);
  }
  for (; i < edges.size(); ++i) to[i] = from[edges[i] >> 16];
}

// Writes a message for each edge of the wave's staged tiles, if is_needed(stripe's number, the tile's Sources).
template <class Message, class Predicate>
void stage_messages(const Tiles& tiles, const Wave& wave, const Message* messages, Message* staged,
                    const Predicate& is_needed) {
  const auto tile_of = [&](TileNumber number) -> const Tile& {
    return tiles.stripes[number.stripe].tiles[number.tile];
  };
  parallel_tasks(wave.columns.size(), [&](std::size_t task) {
    const std::vector<TileNumber>& column = wave.columns[task];
    const Streamer streamer;
    for (std::size_t i = 0; i < column.size(); ++i) {
      const auto [stripe, place] = column[i];
      if (!is_needed(stripe, place < tiles.stripes[stripe].owned_tiles ? Sources::owned : Sources::mirrors)) continue;
      const Tile& tile = tile_of(column[i]);
      const Tile& next = tile_of(column[std::min(i + 1, column.size() - 1)]);
      stage_tile({tiles.edges.data() + tile.edges.begin, tile.edges.size()}, tiles.edges.data() + next.edges.begin,
                 messages + tile.first_source, staged + tile.staged_at.value_or(0), streamer);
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
  constexpr std::size_t kMessagesAhead = 160;
  const std::span all(stripe.tiles);
  const std::uint32_t* const edges = tiles.edges.data();
  const auto* const data = data_as<Stored>(tiles.data.data());
  const auto add_all = [=](IdRange range, const auto& message_of, const auto& look_ahead) {
    EdgeCount edge = range.begin;
    for (; edge + kGroup <= range.end; edge += kGroup) {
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
    for (const bool is_thin = rest.size() < kThinTile; is_thin && rest.size() > kMessagesAhead; ++rest.begin) {
      prefetch_line(direct(rest.begin + kMessagesAhead));
      inbox.add(edges[rest.begin] & 0xffff, carry(rule, *direct(rest.begin), data, rest.begin));
    }
    add_all(rest, direct, [](EdgeCount) {});
  }
}

}  // namespace alhena::detail
