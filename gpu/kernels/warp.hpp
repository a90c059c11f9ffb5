// What the 32 lanes of a warp do together. Every lane must make each of these calls.
#pragma once

#include <cstddef>
#include <cstring>

#include "alhena/core/base/rule.hpp"
#include "alhena/gpu/kernels/atomics.hpp"
#include "alhena/gpu/queue.hpp"

namespace alhena::detail {

inline constexpr unsigned kAllLanes = ~0U;
inline constexpr unsigned kMostWarps = 32;  // in a block

__device__ inline unsigned lane() { return threadIdx.x % kWarp; }
__device__ inline std::size_t grid_thread() { return std::size_t{blockIdx.x} * blockDim.x + threadIdx.x; }
__device__ inline std::size_t grid_threads() { return std::size_t{gridDim.x} * blockDim.x; }

// Any type goes between lanes, a word at a time.
template <class T, class Shuffle>
__device__ T shuffle_words(T value, const Shuffle& shuffle) {
  unsigned words[divide_up(sizeof(T), sizeof(unsigned))] = {};
  memcpy(words, &value, sizeof(T));
  for (unsigned& word : words) word = shuffle(word);
  memcpy(static_cast<void*>(&value), words, sizeof(T));
  return value;
}

// The value of the lane `distance` below, or this lane's own if there is none.
template <class T>
__device__ T from_lower_lane(T value, unsigned distance) {
  return shuffle_words(value, [distance](unsigned word) { return __shfl_up_sync(kAllLanes, word, distance); });
}

template <class T>
__device__ T from_last_lane(T value) {
  return shuffle_words(value, [](unsigned word) { return __shfl_sync(kAllLanes, word, kWarp - 1); });
}

// Combines the values of the lanes from `first` up to this one.
template <class T, class Combine>
__device__ T scan_lanes(T value, Combine combine, unsigned first = 0) {
  for (unsigned distance = 1; distance < kWarp; distance *= 2) {
    const T lower = from_lower_lane(value, distance);
    if (lane() >= first + distance) value = combine(lower, value);
  }
  return value;
}

// Queues the chosen vertices, with one atomic operation for the warp, and one more if it counts their edges.
__device__ inline void append_chosen(QueueView queue, Choice choice) {
  const unsigned chosen = __ballot_sync(kAllLanes, choice.chosen);
  if (chosen == 0) return;
  std::uint32_t first = 0;
  if (lane() == 0) first = DeviceAtomics::add(queue.tally->size, static_cast<std::uint32_t>(__popc(chosen)));
  first = __shfl_sync(kAllLanes, first, 0);
  if (choice.chosen) queue.vertices[first + __popc(chosen & ((1U << lane()) - 1))] = choice.vertex;
  if (queue.degrees == nullptr) return;
  const EdgeCount edges = scan_lanes(EdgeCount{choice.chosen ? queue.degrees[choice.vertex.index] : 0}, Sum{});
  if (lane() == kWarp - 1) DeviceAtomics::add(queue.tally->edges, edges);
}

}  // namespace alhena::detail
