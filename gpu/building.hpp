// Makes layouts on the card from lists. The host only copies edges, and never reads one.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "alhena/core/graph/lists.hpp"
#include "alhena/gpu/bulk_memory.hpp"
#include "alhena/gpu/strips.hpp"

namespace alhena::detail {

inline constexpr const char* kForBuilding = "arrays for building layouts";

// As Lists, where kernels can read them.
struct DeviceLists {
  DeviceArray<EdgeCount> offsets;
  DeviceArray<std::uint32_t> neighbours;
  DeviceArray<std::byte> data;
  std::size_t data_bytes;
  std::size_t far_count;

  ListsView view() const { return {offsets.data(), neighbours.data(), data.data()}; }
};

struct ListsShape {
  std::size_t lists;
  EdgeCount edges;
  std::size_t data_bytes;
  std::size_t far_count;

  // Of Lists or DeviceLists.
  template <class AnyLists>
  static ListsShape of(const AnyLists& lists) {
    return {lists.offsets.size() - 1, lists.neighbours.size(), lists.data_bytes, lists.far_count};
  }
  ListsShape turned() const { return {far_count, edges, data_bytes, lists}; }
  std::uint64_t bytes() const { return (lists + 1) * sizeof(EdgeCount) + edges * (sizeof(std::uint32_t) + data_bytes); }
};

// Lists in either place, or both. Those that are only on the host pass through the card a piece at a time.
struct ListsAtHand {
  std::shared_ptr<const Lists> on_host;
  std::shared_ptr<const DeviceLists> on_card;

  explicit operator bool() const { return on_host || on_card; }
  ListsShape shape() const { return on_card ? ListsShape::of(*on_card) : ListsShape::of(*on_host); }
};

// Both work on `piece_edges` at a time, or on fewer where the card is nearly full.

// From lists by target, in any order within each. The result is in order of slab.
std::vector<DeviceStrips> build_strips(BulkMemory& memory, const ListsAtHand& pull, Slabs slabs,
                                       std::size_t piece_edges);

// Writes the same edges as sorted lists by their other end. `to` has the turned shape.
void turn_lists(BulkMemory& memory, const ListsAtHand& from, DeviceLists& to, std::size_t piece_edges);

}  // namespace alhena::detail
