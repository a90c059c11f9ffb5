// The layout for sweeping every edge on a CPU. A stripe of targets is cut into tiles by source, and an edge is two
// 16-bit offsets into its tile. The stripe's totals stay in the cache while the sources' values stream past in order,
// and the loop over a tile has no branch for each vertex.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "alhena/core/graph/stripes.hpp"

namespace alhena::detail {

struct Tile {
  std::uint32_t first_source;
  IdRange edges;
  std::optional<std::size_t> staged_at;  // where its wave puts a message for each edge, if it does
};

struct TiledStripe {
  IdRange targets;
  std::vector<Tile> tiles;  // none is empty
  std::size_t owned_tiles;  // these come first; the sources of the rest are mirrors
};

struct TileNumber {
  std::size_t stripe;
  std::size_t tile;
};

// Stripes that are swept together. See waves.hpp.
struct Wave {
  IdRange stripes;
  std::vector<std::vector<TileNumber>> columns;  // the staged tiles, by their sources
};

struct Tiles {
  std::vector<TiledStripe> stripes;
  std::vector<Wave> waves;
  std::size_t most_staged = 0;     // edges, in one wave
  HostArray<std::uint32_t> edges;  // the source's offset in the high half, the target's in the low half
  HostArray<std::byte> data;
};

// `edges` are sorted by their far end, the source.
Tiles make_tiles(StripedEdges edges, const Tuning& tuning);

}  // namespace alhena::detail
