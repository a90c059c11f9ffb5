#include "alhena/core/graph/host_layouts.hpp"

namespace alhena::detail {
namespace {

template <class Layout>
std::shared_ptr<const Layout> shared(Layout layout) {
  return std::make_shared<const Layout>(std::move(layout));
}

// A sweep's layout or the pull lists or both, from edges sorted by source. The last one takes the edges' memory.
HostLayouts dense_layouts(StripedEdges edges, bool sweep, bool lists, const Tuning& tuning) {
  HostLayouts built;
  if (auto patches = sweep ? make_patches(edges, tuning) : std::nullopt) built.patches = shared(std::move(*patches));
  const bool tiles = sweep && !built.patches;
  if (lists) {
    if (tiles) built.tiles = shared(make_tiles(edges.copy(), tuning));
    built.pull = shared(make_lists(std::move(edges)));
  } else if (tiles) {
    built.tiles = shared(make_tiles(std::move(edges), tuning));
  }
  return built;
}

}  // namespace

std::vector<HostLayouts> build_host_layouts(Shard& shard, Layouts wanted) {
  const bool is_symmetric = !shard.info.directed && shard.communicator.size() == 1;
  const bool shares_backward = shard.sides.size() == 2 && !shard.sides[1].edges;
  const bool needs_lists = wanted.pull || wanted.push;
  std::vector<HostLayouts> sides;
  for (ShardSide& side : shard.sides) {
    if (!side.edges) continue;
    if (wanted.push && !wanted.pull && !wanted.sweep && !shares_backward) {
      StripedEdges edges = *std::exchange(side.edges, std::nullopt);
      sides.push_back(
          {.push = shared(make_lists(is_symmetric ? std::move(edges) : transpose(std::move(edges), shard.tuning)))});
      continue;
    }
    sort_by_far_end(*side.edges);
    HostLayouts& built = sides.emplace_back(
        dense_layouts(std::move(*side.edges), wanted.sweep, needs_lists || shares_backward, shard.tuning));
    side.edges.reset();
    if (wanted.push && !shares_backward) {
      built.push = is_symmetric ? built.pull : shared(make_lists(transpose(*built.pull, shard.tuning)));
    }
  }
  if (shares_backward) {
    sides.push_back(dense_layouts(transpose(*sides[0].pull, shard.tuning), wanted.sweep, needs_lists, shard.tuning));
    sides[0].push = sides[1].pull;
    sides[1].push = sides[0].pull;
  }
  for (HostLayouts& side : sides) {
    if (!wanted.pull) side.pull.reset();
    if (!wanted.push) side.push.reset();
  }
  return sides;
}

}  // namespace alhena::detail
