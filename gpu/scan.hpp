// What needs nvcc and is not a template. CUB is slow to compile, so only scan.cu includes it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "alhena/gpu/bulk_memory.hpp"

namespace alhena::detail {

inline constexpr const char* kForSorting = "arrays for sorting";

// Replaces each value with the sum of those before it.
void exclusive_scan(const std::shared_ptr<Device>& device, EdgeCount* values, std::size_t count);

// Sorts fewer than 2^32 keys by their bits from `first_bit` up to `end_bit`, and keeps the order of those that tie.
void sort_keys(BulkMemory& memory, DeviceArray<std::uint64_t>& keys, int first_bit = 0, int end_bit = 64);

// A key that holds an item's number, and the group that it belongs to.
struct GroupedItem {
  ALHENA_HD static std::uint64_t key(std::uint64_t group, std::uint64_t item) { return group << 32 | item; }
  ALHENA_HD static std::uint32_t group(std::uint64_t key) { return static_cast<std::uint32_t>(key >> 32); }
  ALHENA_HD static std::uint32_t item(std::uint64_t key) { return static_cast<std::uint32_t>(key); }
};

template <class Function>
struct KeyByGroup {
  Function group_of;
  std::uint64_t* keys;
  ALHENA_HD void operator()(std::size_t i) const { keys[i] = GroupedItem::key(group_of(i), i); }
};

// Sorts such keys by group, of which there are `groups`.
void sort_by_group(BulkMemory& memory, DeviceArray<std::uint64_t>& keys, std::size_t groups);

// The same, and writes their items to `order`. Returns where each group starts, and then the count.
std::vector<std::size_t> group_items(BulkMemory& memory, DeviceArray<std::uint64_t>& keys, std::size_t groups,
                                     std::uint32_t* order);

// Whether this build holds code that the current device can run.
bool has_kernels_for_device();

}  // namespace alhena::detail
