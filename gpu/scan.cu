#include <bit>
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_scan.cuh>

#include "alhena/core/base/search.hpp"
#include "alhena/gpu/kernels/warp.hpp"
#include "alhena/gpu/scan.hpp"

namespace alhena::detail {
namespace {

__global__ void empty_kernel() {}

__global__ void read_groups_kernel(const std::uint64_t* keys, std::size_t count, std::size_t groups,
                                   std::uint32_t* order, std::size_t* starts) {
  for (std::size_t i = grid_thread(); i < count; i += grid_threads()) order[i] = GroupedItem::item(keys[i]);
  for (std::size_t group = grid_thread(); group <= groups; group += grid_threads())
    starts[group] = count_below(keys, count, GroupedItem::key(group, 0));
}

// CUB is called twice, first to ask for scratch space. Blocks wait for each other through that, and it is a small part
// of the items' size, so it is always on the card.
template <class Call>
void with_scratch(const std::shared_ptr<Device>& device, const Call& call) {
  std::size_t bytes = 0;
  check(call(nullptr, bytes));
  DeviceArray<std::byte> scratch(device, std::max<std::size_t>(bytes, 1));
  check(call(scratch.data(), bytes));
}

}  // namespace

void exclusive_scan(const std::shared_ptr<Device>& device, EdgeCount* values, std::size_t count) {
  with_scratch(device, [&](void* scratch, std::size_t& bytes) {
    return cub::DeviceScan::ExclusiveSum(scratch, bytes, values, values, count, device->stream());
  });
}

// This is the one sort that is compiled, as each is large, and every program holds it for every architecture.
void sort_keys(BulkMemory& memory, DeviceArray<std::uint64_t>& keys, int first_bit, int end_bit) {
  if (keys.size() < 2 || first_bit == end_bit) return;
  DeviceArray<std::uint64_t> spare = memory.for_work<std::uint64_t>(keys.size(), kForSorting);
  cub::DoubleBuffer<std::uint64_t> both(keys.data(), spare.data());
  with_scratch(memory.device(), [&](void* scratch, std::size_t& bytes) {
    return cub::DeviceRadixSort::SortKeys(scratch, bytes, both, static_cast<std::uint32_t>(keys.size()), first_bit,
                                          end_bit, memory.device()->stream());
  });
  if (both.Current() != keys.data()) keys = std::move(spare);
}

void sort_by_group(BulkMemory& memory, DeviceArray<std::uint64_t>& keys, std::size_t groups) {
  if (groups > 1) sort_keys(memory, keys, 32, 32 + static_cast<int>(std::bit_width(groups - 1)));
}

std::vector<std::size_t> group_items(BulkMemory& memory, DeviceArray<std::uint64_t>& keys, std::size_t groups,
                                     std::uint32_t* order) {
  sort_by_group(memory, keys, groups);
  const Device& device = *memory.device();
  DeviceArray<std::size_t> on_card(memory.device(), groups + 1);
  device.launch_over(keys.size(), read_groups_kernel, keys.data(), keys.size(), groups, order, on_card.data());
  std::vector<std::size_t> starts(groups + 1);
  device.copy(starts.data(), on_card.data(), starts.size() * sizeof(std::size_t));
  return starts;
}

bool has_kernels_for_device() {
  cudaFuncAttributes attributes{};
  const bool found = cudaFuncGetAttributes(&attributes, empty_kernel) == cudaSuccess;
  cudaGetLastError();
  return found;
}

}  // namespace alhena::detail
