// Runs of vertices with one owner. Lists are laid out a block at a time, and one thread runs a block's dense slots.
#pragma once

#include <algorithm>
#include <cstddef>

#include "alhena/core/graph/partition.hpp"

namespace alhena::detail::gemini {

// Chunks start at whole words of a bitmap, so ranks can exchange bitmaps as they are.
inline constexpr VertexId kWordBits = 64;

// One vertex may be a hub, so tasks are many, and threads still end together.
inline constexpr std::size_t kTasksPerThread = 256;

struct Blocks {
  Partition partition;
  unsigned shift = 0;  // a block lies within one aligned run of 2^shift ids

  std::size_t number(VertexId id) const { return id >> shift; }

  IdRange around(VertexId id) const {
    const IdRange chunk = partition.range(partition.owner(id));
    return {std::max(chunk.begin, id >> shift << shift), std::min(chunk.end, ((id >> shift) + 1) << shift)};
  }
};

}  // namespace alhena::detail::gemini
