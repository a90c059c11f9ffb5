// The layout for sweeping every edge on a GPU. Edges are sorted by target and cut into equal strips, one for each warp,
// whatever the degrees. A bit marks each target's last edge, so there are no offsets to search, and targets with no
// edges cost nothing.
#pragma once

#include <cstddef>
#include <cstdint>

#include "alhena/core/graph/sides.hpp"
#include "alhena/gpu/array.hpp"

namespace alhena::detail {

// A lane takes this many consecutive edges. They are stored 32 apart, so that the warp's loads are contiguous.
inline constexpr unsigned kLaneEdges = 8;
inline constexpr unsigned kStripEdges = 32 * kLaneEdges;

inline constexpr std::uint32_t kEndsRow = 1U << 31;
inline constexpr std::uint32_t kNoSource = kEndsRow - 1;  // pads the last strip

struct StripsView {
  std::size_t count;
  const std::uint32_t* edges;
  const std::uint32_t* first_rows;
  const std::uint32_t* targets;
};

// The edges from one slab of sources, among one piece of the lists by target. A row is one target's edges among them.
struct DeviceStrips {
  Sources sources;
  DeviceArray<std::uint32_t> edges;  // a source, and perhaps kEndsRow
  DeviceArray<std::byte> data;
  DeviceArray<std::uint32_t> first_rows;  // for each strip
  DeviceArray<std::uint32_t> targets;     // for each row

  StripsView view() const { return {first_rows.size(), edges.data(), first_rows.data(), targets.data()}; }
};

// The runs of sources to sweep one after another, so that each one's messages stay in the L2 cache. None has both
// owned vertices and mirrors.
struct Slabs {
  std::uint32_t owned;
  std::uint32_t size;  // at most

  ALHENA_HD std::size_t of_owned() const { return divide_up(owned, size); }
  ALHENA_HD std::size_t of(std::uint32_t source) const {
    return source < owned ? source / size : of_owned() + (source - owned) / size;
  }
};

}  // namespace alhena::detail
