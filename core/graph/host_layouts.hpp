// Builds the layouts that were asked for, in host memory. Layouts that are the same share their arrays.
#pragma once

#include <memory>
#include <vector>

#include "alhena/core/graph/lists.hpp"
#include "alhena/core/graph/patches.hpp"
#include "alhena/core/graph/shard.hpp"
#include "alhena/core/graph/tiles.hpp"

namespace alhena::detail {

// For steps in one direction. What was not asked for is null.
struct HostLayouts {
  std::shared_ptr<const Tiles> tiles;
  std::shared_ptr<const Patches> patches;  // in place of the tiles
  std::shared_ptr<const Lists> pull;       // by target, in order of source: so hubs first, and mirrors last
  std::shared_ptr<const Lists> push;       // by source, mirrors included
};

// Which of a target's edges a dense step reads now: it works on the first while the mirrors' messages travel.
enum class Sources { owned, mirrors };

// One for each of the shard's sides, whose edges it takes.
std::vector<HostLayouts> build_host_layouts(Shard& shard, Layouts wanted);

}  // namespace alhena::detail
