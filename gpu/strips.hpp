// The layout for sweeping every edge on a GPU. Edges are sorted by target and cut into equal strips, one for each warp,
// whatever the degrees. A bit marks each target's last edge, so there are no offsets to search, and targets with no
// edges cost nothing.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "alhena/core/graph/shard.hpp"

namespace alhena::detail {

// A lane takes this many consecutive edges. They are stored 32 apart, so that the warp's loads are contiguous.
inline constexpr unsigned kLaneEdges = 8;
inline constexpr unsigned kStripEdges = 32 * kLaneEdges;

inline constexpr std::uint32_t kEndsRow = 1U << 31;
inline constexpr std::uint32_t kNoSource = kEndsRow - 1;  // pads the last strip

// The edges from one slab of sources to one run of targets. A row is one target's edges among them.
struct HostStrips {
  HostArray<std::uint32_t> edges;  // a source, and perhaps kEndsRow
  HostArray<std::byte> data;
  HostArray<std::uint32_t> first_rows;  // for each strip
  HostArray<std::uint32_t> targets;     // for each row
};

// The runs of sources to sweep one after another, so that each one's messages stay in the L2 cache. None has both
// owned vertices and mirrors.
std::vector<IdRange> cut_slabs(std::size_t owned, std::size_t sources, std::size_t slab_sources);

// The runs of targets that have about `piece_edges` edges each.
std::vector<IdRange> cut_pieces(const Lists& pull, std::size_t piece_edges);

HostStrips make_strips(const Lists& pull, IdRange sources, IdRange targets);

}  // namespace alhena::detail
