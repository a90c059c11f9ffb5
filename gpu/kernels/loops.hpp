// Kernels that call function(i) for each i below a count.
#pragma once

#include <cstddef>

#include "alhena/gpu/kernels/warp.hpp"

namespace alhena::detail {

template <class Function>
__global__ void for_each_kernel(Count items, Function function) {
  const std::size_t count = items.read();
  for (std::size_t i = grid_thread(); i < count; i += grid_threads()) function(i);
}

template <class Function>
__global__ void append_kernel(Count items, Function choose, QueueView queue) {
  const std::size_t count = items.read();
  for (std::size_t i = grid_thread(); i - lane() < count; i += grid_threads()) {
    append_chosen(queue, i < count ? choose(i) : Choice{});
  }
}

// Writes one total for each block. The order of combining depends only on the grid, so results are repeatable.
template <class T, class Function, class Combine>
__global__ void reduce_kernel(Count items, Function function, Combine combine, T* totals) {
  __shared__ unsigned char warp_totals[kMostWarps][sizeof(T)];  // bytes, since shared memory runs no constructors
  const std::size_t count = items.read();
  T total = identity_of<Combine, T>();
  for (std::size_t i = grid_thread(); i < count; i += grid_threads()) total = combine(total, function(i));
  total = scan_lanes(total, combine);
  if (lane() == kWarp - 1) memcpy(warp_totals[threadIdx.x / kWarp], &total, sizeof(T));
  __syncthreads();
  if (threadIdx.x >= kWarp) return;
  total = identity_of<Combine, T>();
  if (lane() < blockDim.x / kWarp) memcpy(static_cast<void*>(&total), warp_totals[lane()], sizeof(T));
  total = scan_lanes(total, combine);
  if (lane() == kWarp - 1) totals[blockIdx.x] = total;
}

}  // namespace alhena::detail
