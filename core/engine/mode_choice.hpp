// Whether a step runs sparse or dense. Every rank makes the same choice, whatever its back end.
#pragma once

#include <cstddef>

#include "alhena/core/engine/context.hpp"

namespace alhena::detail {

// A step is dense once its sources have more than one in this many of the edges. A pushed edge costs about as much as
// five swept ones. A pull that stops early reads few edges, so it wins sooner: the share is that of Beamer's BFS.
inline constexpr EdgeCount kDenseShare = 5;
inline constexpr EdgeCount kDenseShareStoppingEarly = 20;

// A pull that only skips targets reads all the edges of the others, so those are counted. So does a search for any
// message, nearly, if few sources speak and no hubs lead the lists. A pushed edge costs this many.
inline constexpr EdgeCount kPulledPerPushed = 2;

struct CountActiveEdges {
  Members sources;
  const std::uint32_t* out_degrees;  // null for a direction that the step does not take
  const std::uint32_t* in_degrees;

  ALHENA_HD EdgeCount operator()(std::size_t i) const {
    const std::uint32_t index = sources[i].index;
    return EdgeCount{out_degrees != nullptr ? out_degrees[index] : 0} + (in_degrees != nullptr ? in_degrees[index] : 0);
  }
};

template <class R>
struct CountWantedEdges {
  R rule;
  CountActiveEdges edges;
  ALHENA_HD EdgeCount operator()(std::size_t i) const { return edges(i) * (wants(rule, edges.sources[i]) ? 1 : 0); }
};

template <class Backend, class R>
bool is_dense(Context<Backend>& context, const R& rule, const Frontier<Backend>& active, IdRange sides) {
  const Shard& shard = context.shard;
  const VertexId vertices = shard.census.partition.vertices();
  if (shard.mode != Mode::automatic) return shard.mode == Mode::dense;
  const Layouts layouts = context.layouts;
  if (!layouts.push || !(layouts.sweep || layouts.pull)) return !layouts.push;
  if (active.size() == vertices) return true;

  // A dense step visits the vertices too. Most small frontiers are settled by the bound, with no reduction.
  const bool stops_early = StopsEarly<R> && layouts.pull;
  const EdgeCount limit = (shard.census.arcs + vertices) / (stops_early ? kDenseShareStoppingEarly : kDenseShare);
  if (active.size() * shard.census.max_degree <= limit) return false;
  const auto total = [&](std::size_t count, const auto& edges_of) {
    return context.communicator().sum(context.backend.reduce(count, edges_of, Sum{}));
  };
  const auto degrees = [&](Members of, bool out, bool in) {
    return CountActiveEdges{of, out ? context.out_degrees.data() : nullptr, in ? context.in_degrees() : nullptr};
  };
  const Members sources = members_of(active);
  const EdgeCount pushed = total(sources.count, degrees(sources, sides.contains(0), sides.contains(1)));
  if (pushed <= limit * sides.size()) return false;
  if constexpr (SkipsTargets<R>) {
    const bool ends_soon =
        TakesAny<typename R::Combine> && (has_hubs(shard.census.max_degree, shard.census.arcs, vertices) ||
                                          pushed > (shard.census.arcs + vertices) / kDenseShare * sides.size());
    const CountWantedEdges<R> wanted{rule, degrees({nullptr, context.owned}, sides.contains(1), sides.contains(0))};
    if (stops_early && !ends_soon) return total(context.owned, wanted) + vertices < kPulledPerPushed * pushed;
  }
  return true;
}

}  // namespace alhena::detail
