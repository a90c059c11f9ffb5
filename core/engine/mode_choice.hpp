// Whether a step runs sparse or dense. Every rank makes the same choice, whatever its back end.
#pragma once

#include <cstddef>

#include "alhena/core/engine/context.hpp"

namespace alhena::detail {

// A step is dense once its sources have more than one in this many of the edges. A pushed edge costs about as much as
// five swept ones. A pull that stops early reads few edges, so it wins sooner: the share is that of Beamer's BFS.
inline constexpr EdgeCount kDenseShare = 5;
inline constexpr EdgeCount kDenseShareStoppingEarly = 20;

struct CountActiveEdges {
  Members sources;
  const std::uint32_t* out_degrees;  // null for a direction that the step does not take
  const std::uint32_t* in_degrees;

  ALHENA_HD EdgeCount operator()(std::size_t i) const {
    const std::uint32_t index = sources[i].index;
    return EdgeCount{out_degrees != nullptr ? out_degrees[index] : 0} + (in_degrees != nullptr ? in_degrees[index] : 0);
  }
};

template <class Backend>
bool is_dense(Context<Backend>& context, const Frontier<Backend>& active, IdRange sides, bool stops_early) {
  const Shard& shard = context.shard;
  if (shard.mode != Mode::automatic) return shard.mode == Mode::dense;
  if (!shard.layouts.push || !(shard.layouts.sweep || shard.layouts.pull)) return !shard.layouts.push;
  if (active.size() == shard.census.partition.vertices()) return true;

  // A dense step visits the vertices too. Most small frontiers are settled by the bound, with no reduction.
  const EdgeCount work = shard.census.arcs + shard.census.partition.vertices();
  const EdgeCount limit = work / (stops_early && shard.layouts.pull ? kDenseShareStoppingEarly : kDenseShare);
  if (active.size() * shard.census.max_degree <= limit) return false;
  const CountActiveEdges count{members_of(active), sides.contains(0) ? context.out_degrees.data() : nullptr,
                               sides.contains(1) ? context.in_degrees() : nullptr};
  return context.communicator().sum(context.backend.reduce(count.sources.count, count, Sum{})) > limit * sides.size();
}

}  // namespace alhena::detail
