// The layout for sweeping every edge on a CPU. A stripe of targets is cut into tiles by source, and an edge is two
// 16-bit offsets into its tile. The stripe's totals stay in the cache while the sources' values stream past in order,
// and the loop over a tile has no branch for each vertex.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "alhena/core/graph/stripes.hpp"

namespace alhena::detail {

struct Tile {
  std::uint32_t first_source;
  IdRange edges;
};

struct TiledStripe {
  IdRange targets;
  std::vector<Tile> tiles;  // none is empty
  std::size_t owned_tiles;  // these come first; the sources of the rest are mirrors
};

struct Tiles {
  std::vector<TiledStripe> stripes;
  HostArray<std::uint32_t> edges;  // the source's offset in the high half, the target's in the low half
  HostArray<std::byte> data;
};

// `edges` are sorted by their far end, the source.
Tiles make_tiles(StripedEdges edges, const Tuning& tuning);

}  // namespace alhena::detail
