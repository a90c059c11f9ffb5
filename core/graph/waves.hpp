// In a large graph most tiles are thin: nearly every edge fetches a cache line of messages and uses one of them. So a
// wave of stripes first stages its thin tiles: it reads each column of sources once, and writes out a message for each
// edge. The stripes then read those in order. This is propagation blocking (Beamer et al., 2017), a part at a time so
// that it needs little memory. Messages are added in the same order, staged or not.
#pragma once

#include <cstddef>

#include "alhena/core/graph/tiles.hpp"

namespace alhena::detail {

// Groups the stripes into waves, and chooses the tiles to stage. They have under 4 edges a source in any wave.
void plan_waves(Tiles& tiles, std::size_t sources, const Tuning& tuning);

}  // namespace alhena::detail
