// Whether a step runs sparse or dense. Every rank makes the same choice, whatever its back end.
#pragma once

#include <cstddef>
#include <limits>
#include <optional>

#include "alhena/core/base/split_mix.hpp"
#include "alhena/core/engine/context.hpp"

namespace alhena::detail {

// A step is dense once its sources have more than one in this many of the edges. A pushed edge costs about as much as
// five swept ones. A pull that stops early reads few edges, so it wins sooner. Beamer's BFS has 14 or 20.
inline constexpr EdgeCount kDenseShare = 5;
inline constexpr EdgeCount kDenseShareStoppingEarly = 12;

// A pull that only skips targets reads all the edges of the others, so those are counted. So does a search for any
// message, nearly, if few sources speak and no hubs lead the lists. A pushed edge costs this many.
inline constexpr EdgeCount kPulledPerPushed = 2;

// A search that soon ends costs as much as pulling this many edges, however short its list.
inline constexpr EdgeCount kPulledPerSearch = 8;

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
  EdgeCount most;  // of one target's

  ALHENA_HD EdgeCount operator()(std::size_t i) const {
    return Min{}(edges(i), most) * (wants(rule, edges.sources[i]) ? 1 : 0);
  }
};

// One item from each run of `stride`, at no fixed place in it.
template <class Function>
struct Sample {
  Function edges_of;
  std::size_t stride;
  ALHENA_HD EdgeCount operator()(std::size_t run) const {
    return edges_of(run * stride + ((scramble(run) >> 32) * stride >> 32));
  }
};

// The sum of edges_of(i), which follows the edges up to `most`. A long count is made from a sample, in which no hub
// stands for more than 3% of the edges.
template <class Backend, class Function>
EdgeCount count_edges_roughly(Context<Backend>& context, std::size_t count, const Function& edges_of, EdgeCount most) {
  constexpr std::size_t kLeastSample = 1 << 12;
  const std::size_t stride =
      std::max<std::size_t>(1, std::min(count / kLeastSample, context.shard.census.arcs / 32 / (most + 1)));
  if (stride == 1) return context.backend.reduce(count, edges_of, Sum{});
  return stride * context.backend.reduce(count / stride, Sample<Function>{edges_of, stride}, Sum{});
}

template <class Backend>
CountActiveEdges edge_counter(const Context<Backend>& context, Members of, bool out, bool in) {
  return {of, out ? context.out_degrees.data() : nullptr, in ? context.in_degrees() : nullptr};
}

// The edges that this rank's part of a frontier has on these sides.
template <class Backend>
EdgeCount edges_here(Context<Backend>& context, const Frontier<Backend>& active, IdRange sides) {
  const std::optional<EdgeCount> counted = out_edges_of(active);
  if (counted && !sides.contains(1)) return *counted;
  const Members sources = members_of(active);
  return count_edges_roughly(context, sources.count,
                             edge_counter(context, sources, sides.contains(0), sides.contains(1)),
                             context.shard.census.max_degree);
}

inline constexpr EdgeCount kAlwaysSparse = std::numeric_limits<EdgeCount>::max();

// A step whose sources have at most this many edges a side is sparse. Nothing if every step is dense.
template <class R, class Backend>
std::optional<EdgeCount> most_sparse_edges(const Context<Backend>& context) {
  const Shard& shard = context.shard;
  const Layouts layouts = context.layouts;
  if (shard.mode == Mode::dense || (shard.mode == Mode::automatic && !layouts.push)) return std::nullopt;
  if (shard.mode == Mode::sparse || !(layouts.sweep || layouts.pull)) return kAlwaysSparse;
  // A dense step visits the vertices too.
  return (shard.census.arcs + shard.census.partition.vertices()) /
         (StopsEarly<R> && layouts.pull ? kDenseShareStoppingEarly : kDenseShare);
}

template <class Backend, class R>
bool is_dense(Context<Backend>& context, const R& rule, const Frontier<Backend>& active, IdRange sides) {
  const Shard& shard = context.shard;
  const VertexId vertices = shard.census.partition.vertices();
  const std::optional<EdgeCount> limit = most_sparse_edges<R>(context);
  if (!limit || *limit == kAlwaysSparse) return !limit;
  if (active.size() == vertices) return true;

  // Most small frontiers are settled by the bound, with no reduction.
  if (active.size() * shard.census.max_degree <= *limit) return false;
  const EdgeCount pushed = context.communicator().sum(edges_here(context, active, sides));
  if (pushed <= *limit * sides.size()) return false;
  if constexpr (SkipsTargets<R>) {
    if (!context.layouts.pull) return true;
    const bool ends_soon =
        TakesAny<typename R::Combine> && (has_hubs(shard.census.max_degree, shard.census.arcs, vertices) ||
                                          pushed > (shard.census.arcs + vertices) / kDenseShare * sides.size());
    const EdgeCount most = ends_soon ? 1 : shard.census.max_degree * sides.size();
    const CountWantedEdges<R> wanted{
        rule, edge_counter(context, {nullptr, context.owned}, sides.contains(1), sides.contains(0)), most};
    const EdgeCount pulled = context.communicator().sum(count_edges_roughly(context, context.owned, wanted, most));
    return pulled * (ends_soon ? kPulledPerSearch : 1) + vertices < kPulledPerPushed * pushed;
  }
  return true;
}

}  // namespace alhena::detail
