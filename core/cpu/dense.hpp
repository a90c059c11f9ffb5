// Dense steps on the CPU. One thread writes each target, so there are no atomics.
#pragma once

#include <algorithm>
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

// Adds the messages of the targets that the rule wants, from their lists.
template <class Stored, class R>
void pull_targets(const Lists& lists, IdRange targets, Sources sources, const typename R::Message* messages,
                  const Inbox<R> inbox, const R rule) {
  using Combine = typename R::Combine;
  const ListsView view = lists.view();
  const auto* const data = data_as<Stored>(view.data);
  const auto owned = static_cast<std::uint32_t>(lists.offsets.size() - 1);
  for (auto target = static_cast<std::uint32_t>(targets.begin); target < targets.end; ++target) {
    if (!wants(rule, Vertex{target})) continue;
    EdgeCount edge = view.offsets[target];
    const EdgeCount end = view.offsets[target + 1];
    if (sources == Sources::mirrors) {
      if (TakesAny<Combine> && inbox.holds(target)) continue;
      edge = std::lower_bound(view.neighbours + edge, view.neighbours + end, owned) - view.neighbours;
    }
    typename Inbox<R>::Total total = Inbox<R>::identity();
    bool arrived = false;
    for (; edge < end && (sources == Sources::mirrors || view.neighbours[edge] < owned); ++edge) {
      const typename R::Message message = carry(rule, messages[view.neighbours[edge]], data, edge);
      total = Combine{}(total, static_cast<typename Inbox<R>::Total>(message));
      arrived = arrived || !(message == silence<R>());
      if (TakesAny<Combine> && arrived) break;
    }
    if (arrived) inbox.add(target, total, true);
  }
}

// Cuts the vertices of some lists into runs of about equal work, counting a vertex as a few edges.
template <class EdgesBefore>
class ListRuns {
 public:
  ListRuns(std::size_t vertices, EdgesBefore edges_before) : vertices_(vertices), edges_before_(edges_before) {}

  std::size_t size() const { return divide_up(cost_before(vertices_), kCostOfRun); }
  IdRange operator[](std::size_t run) const { return {start(run), start(run + 1)}; }

 private:
  static constexpr EdgeCount kCostOfVertex = 4;
  static constexpr EdgeCount kCostOfRun = 1 << 16;

  EdgeCount cost_before(std::size_t vertex) const { return edges_before_(vertex) + kCostOfVertex * vertex; }

  // The first vertex that starts in the run, or after it.
  std::size_t start(std::size_t run) const {
    std::size_t low = 0;
    for (std::size_t high = vertices_; low < high;) {
      const std::size_t middle = low + (high - low) / 2;
      if (cost_before(middle) < run * kCostOfRun) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  std::size_t vertices_;
  EdgesBefore edges_before_;
};

}  // namespace alhena::detail
