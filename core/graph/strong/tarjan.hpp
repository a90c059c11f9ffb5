// Tarjan's search for strong components (1972), in Pearce's form with one word for each vertex (2016), on one thread.
//
// It sees only a block of a graph, so what it finds are pieces: sets that are strongly connected within the block. A
// piece that nothing outside the block can reach is closed, and is a whole component. Any other is open, and may lie on
// a cycle that leaves the block.
#pragma once

#include <cstdint>
#include <vector>

#include "alhena/core/base/view.hpp"
#include "alhena/core/graph/lists.hpp"

namespace alhena::detail {

// What is known of a vertex. While it is on the search's stack, this is the lowest place there that is known to reach
// it. Both tags are above any place, so a search needs no test for whether a vertex has left the stack.
using Standing = std::uint64_t;
inline constexpr Standing kUnseen = 0;
inline constexpr Standing kOpen = Standing{1} << 62;    // with its block's number, shifted by 32, and its piece's
inline constexpr Standing kClosed = Standing{1} << 63;  // with the smallest name in its component

constexpr Standing open_piece(std::uint64_t block, std::uint64_t piece) { return kOpen | block << 32 | piece; }
constexpr std::uint32_t block_of(Standing open) { return static_cast<std::uint32_t>((open - kOpen) >> 32); }
constexpr std::uint32_t piece_of(Standing open) { return static_cast<std::uint32_t>(open); }

struct OpenPieces {
  std::vector<std::uint32_t> names;    // the smallest in each
  std::vector<EdgeCount> ends;         // of each one's sources
  std::vector<std::uint32_t> sources;  // of the edges into them from other open pieces, and from outside the block
};

struct Block {
  IdRange vertices;
  std::uint32_t number = 0;
};

// Settles the block's unseen vertices, and touches no other block's standings. The lists hold each vertex's sources.
OpenPieces find_pieces(ListsView lists, Block block, IdView names, Standing* standings);

}  // namespace alhena::detail
