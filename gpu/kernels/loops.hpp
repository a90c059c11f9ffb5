// Kernels that call function(i) for each i below a count.
#pragma once

#include <cstddef>

#include "alhena/gpu/kernels/teams.hpp"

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
  const std::size_t count = items.read();
  T total = identity_of<Combine, T>();
  for (std::size_t i = grid_thread(); i < count; i += grid_threads()) total = combine(total, function(i));
  total = OneBlock::combine(total, combine);
  if (threadIdx.x == 0) totals[blockIdx.x] = total;
}

}  // namespace alhena::detail
