// The ways in which a CPU can go through a step, and a count of how often each was taken.
#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

namespace alhena::detail {

// The first three can run any step. Each of the others is a short cut, and bench/paths shows what it earns.
enum class Path : std::uint8_t {
  push,           // from the active vertices, along their lists
  pull,           // over the lists of the targets that a rule wants
  tiles,          // a sweep of every edge
  bitmap_push,    // core/cpu/marks.hpp
  lane_push,      // core/cpu/lanes.hpp
  lane_select,    // a selection between two such steps
  staged_tiles,   // core/graph/waves.hpp; counted for each wave
  early_tiles,    // tiles begun while the mirrors' messages travel
  patches,        // core/graph/patches.hpp
  fused_slots,    // a dense step that runs the slots while their totals are in the cache
  fused_signals,  // and the signals too
};

inline constexpr std::array<std::string_view, 11> kPathNames{"push",      "pull",        "tiles",        "bitmap_push",
                                                             "lane_push", "lane_select", "staged_tiles", "early_tiles",
                                                             "patches",   "fused_slots", "fused_signals"};
static_assert(kPathNames.size() == static_cast<std::size_t>(Path::fused_signals) + 1);

using PathCounts = std::array<std::uint64_t, kPathNames.size()>;

// Engines on several threads may share one.
class PathLog {
 public:
  void note(Path path) { counts_[static_cast<std::size_t>(path)].fetch_add(1, std::memory_order_relaxed); }

  PathCounts counts() const {
    PathCounts counts{};
    for (std::size_t path = 0; path < counts.size(); ++path) counts[path] = counts_[path];
    return counts;
  }

 private:
  std::array<std::atomic<std::uint64_t>, kPathNames.size()> counts_{};
};

struct Paths {
  PathLog* log = nullptr;      // which must outlive the graph's engines
  std::optional<Path> closed;  // a short cut that is never taken

  void note(Path path) const {
    if (log != nullptr) log->note(path);
  }

  // Notes the path, unless it is closed.
  [[nodiscard]] bool take(Path path) const {
    if (path != closed) note(path);
    return path != closed;
  }
};

}  // namespace alhena::detail
