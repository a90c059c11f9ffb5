#include "alhena/core/graph/tiles.hpp"

#include <algorithm>

#include "alhena/core/base/parallel.hpp"
#include "alhena/core/graph/waves.hpp"

namespace alhena::detail {

Tiles make_tiles(StripedEdges edges, const Tuning& tuning) {
  Tiles tiles{.stripes = std::vector<TiledStripe>(edges.stripes.size()),
              .edges = std::move(edges.columns.far),
              .data = std::move(edges.columns.data)};
  std::uint32_t* const words = tiles.edges.data();
  const std::uint16_t* const targets = edges.columns.near.data();
  parallel_tasks(edges.stripes.size(), [&](std::size_t number) {
    const Stripe& stripe = edges.stripes[number];
    TiledStripe& tiled = tiles.stripes[number];
    tiled.targets = stripe.vertices;
    for (EdgeCount begin = stripe.edges.begin; begin < stripe.edges.end;) {
      const std::uint32_t first = words[begin];
      const bool is_owned = first < edges.near_count;
      const std::size_t column = first / tuning.tile_sources;
      const std::size_t limit =
          std::min((column + 1) * tuning.tile_sources, is_owned ? edges.near_count : edges.far_count);
      const EdgeCount end = std::lower_bound(words + begin, words + stripe.edges.end, limit) - words;
      for (EdgeCount edge = begin; edge < end; ++edge) words[edge] = (words[edge] - first) << 16 | targets[edge];
      tiled.tiles.push_back({.first_source = first, .edges = {begin, end}});
      tiled.owned_tiles += is_owned ? 1 : 0;
      begin = end;
    }
  });
  plan_waves(tiles, edges.far_count, tuning);
  return tiles;
}

}  // namespace alhena::detail
