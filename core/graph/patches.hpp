// The layout for sweeping a graph whose edges are few and near, such as a mesh or a road map.
//
// A patch is a run of vertices, and its halo is the other sources of their edges. Together they have fewer than 2^16
// messages, which stay in the cache, and an edge is a 16-bit place among those. Targets go in slices, each padded with
// silent edges to its longest list (sliced ELLPACK), so their totals stay in registers and no edge names its target.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "alhena/core/graph/lists.hpp"

namespace alhena::detail {

inline constexpr std::size_t kSliceTargets = 8;

// Its messages are its own vertices', then one of silence, and then the halo's.
struct Patch {
  IdRange targets;  // starts with a slice
  IdRange halo;
  IdRange edges;

  std::size_t silent_place() const { return targets.size(); }
  std::size_t places() const { return targets.size() + 1 + halo.size(); }
};

struct Patches {
  std::vector<Patch> patches;
  std::size_t most_places = 0;
  HostArray<std::uint32_t> halos;
  HostArray<std::uint8_t> widths;  // each slice's longest list, and at least 1
  HostArray<std::uint16_t> edges;  // in a slice: each target's first, then each one's second, and so on
};

// Nothing if the edges have mirrors, or are too far or uneven to gain. Nor if they have data: silence must not reach
// `along`, and that branch costs more than patches save.
std::optional<Patches> make_patches(const Lists& pull, const Tuning& tuning);

}  // namespace alhena::detail
