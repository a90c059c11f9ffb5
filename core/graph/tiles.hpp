// The layout for sweeping every edge on a CPU. A stripe of targets is cut into tiles by source, and an edge is two
// 16-bit offsets into its tile. The stripe's totals stay in the cache while the sources' values stream past in order,
// and the loop over a tile has no branch for each vertex.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "alhena/core/graph/lists.hpp"

namespace alhena::detail {

// Messages are staged in groups of this many, which are whole cache lines.
inline constexpr std::size_t kStagedAtOnce = 16;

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
  std::size_t data_bytes = 0;
  std::size_t sources = 0;
};

// From lists by target, whose memory the second takes. Each target's edges keep their order.
Tiles make_tiles(const Lists& pull, const Tuning& tuning);
Tiles make_tiles(Lists&& pull, const Tuning& tuning);

// The lists again, which have these lengths.
Lists lists_of(const Tiles& tiles, std::span<const std::uint32_t> degrees);

}  // namespace alhena::detail
