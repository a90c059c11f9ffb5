// Gives each item a thread, a warp or a block, by its size. core/base/team.hpp says what a team's members are for.
#pragma once

#include <cstddef>
#include <cstring>
#include <limits>
#include <span>

#include "alhena/core/base/team.hpp"
#include "alhena/gpu/kernels/warp.hpp"

namespace alhena::detail {

// What teams of several threads have in common.
template <class Team>
struct SeveralThreads {
  template <class T>
  __device__ static T add(T& cell, T value) {
    return DeviceAtomics::add(cell, value);
  }
  template <class T>
  __device__ static bool claim(T& cell, T key) {
    T seen = DeviceAtomics::load(cell);
    return (seen == T{} && DeviceAtomics::compare_exchange(cell, seen, key)) || seen == key;
  }
  template <class T>
  __device__ static void sort(std::span<T> items) {
    sort_by_network(Team{}, items);
  }
};

struct OneWarp : SeveralThreads<OneWarp> {
  __device__ static constexpr std::size_t size() { return kWarp; }
  __device__ static std::size_t member() { return lane(); }
  __device__ static void sync() { __syncwarp(); }

  template <class T, class Combine>
  __device__ static T combine(T value, Combine join) {
    return from_last_lane(scan_lanes(value, join));
  }

  __device__ static Raised count(bool flag) {
    const unsigned flags = __ballot_sync(kAllLanes, flag);
    return {static_cast<unsigned>(__popc(flags & ((1U << lane()) - 1))), static_cast<unsigned>(__popc(flags))};
  }
};

struct OneBlock : SeveralThreads<OneBlock> {
  __device__ static std::size_t size() { return blockDim.x; }
  __device__ static std::size_t member() { return threadIdx.x; }
  __device__ static void sync() { __syncthreads(); }

  template <class T, class Combine>
  __device__ static T combine(T value, Combine join) {
    for_each_warp(OneWarp::combine(value, join),
                  [&](unsigned warp, const T& of_warp) { value = warp == 0 ? of_warp : join(value, of_warp); });
    return value;
  }

  __device__ static Raised count(bool flag) {
    const Raised here = OneWarp::count(flag);
    Raised raised{here.before, 0};
    for_each_warp(here.in_all, [&](unsigned warp, unsigned of_warp) {
      raised.before += warp < threadIdx.x / kWarp ? of_warp : 0;
      raised.in_all += of_warp;
    });
    return raised;
  }

 private:
  // Calls see(warp, its value) for each of the block's warps, in every thread.
  template <class T, class See>
  __device__ static void for_each_warp(T value, const See& see) {
    __shared__ unsigned char values[kMostWarps][sizeof(T)];  // bytes, since shared memory runs no constructors
    if (lane() == 0) memcpy(values[threadIdx.x / kWarp], &value, sizeof(T));
    __syncthreads();
    for (unsigned warp = 0; warp < blockDim.x / kWarp; ++warp) {
      memcpy(static_cast<void*>(&value), values[warp], sizeof(T));
      see(warp, value);
    }
    __syncthreads();
  }
};

// The three kernels call function(team, i) for each item whose function.size(i) is among `sizes`.

template <class Function>
__global__ void by_thread_kernel(std::size_t count, IdRange sizes, Function function) {
  for (std::size_t i = grid_thread(); i < count; i += grid_threads()) {
    if (sizes.contains(function.size(i))) function(OneThread{}, i);
  }
}

// Items are dealt out to the teams, as the largest lie together. A warp looks at its team's next 32 at once, and the
// warps of a block all find the same ones, so they stay together.
template <class Team, class Function>
__global__ void by_team_kernel(std::size_t count, IdRange sizes, Function function) {
  const std::size_t teams = grid_threads() / Team::size();
  for (std::size_t first = grid_thread() / Team::size(); first < count; first += kWarp * teams) {
    const std::size_t i = first + lane() * teams;
    unsigned found = __ballot_sync(kAllLanes, i < count && sizes.contains(function.size(i)));
    for (; found != 0; found &= found - 1) function(Team{}, first + (__ffs(static_cast<int>(found)) - 1) * teams);
  }
}

inline constexpr EdgeCount kAnySize = std::numeric_limits<EdgeCount>::max();

// The sizes from which an item gets a warp, and a block; a team that starts at kAnySize is not compiled. No item is
// larger than `most`. The defaults are where cuGraph divides its kernels.
template <EdgeCount kForWarp = 32, EdgeCount kForBlock = 1024, class Function>
void launch_teams(const Device& device, std::size_t count, EdgeCount most, const Function& function) {
  if (count == 0) return;
  device.launch_over(count, by_thread_kernel<Function>, count, IdRange{0, kForWarp}, function);
  if constexpr (kForWarp < kAnySize) {
    if (most < kForWarp) return;
    device.launch_over(count * kWarp, by_team_kernel<OneWarp, Function>, count, IdRange{kForWarp, kForBlock}, function);
  }
  if constexpr (kForBlock < kAnySize) {
    if (most < kForBlock) return;
    device.launch_over(count * kForBlock, by_team_kernel<OneBlock, Function>, count, IdRange{kForBlock, kAnySize},
                       function);
  }
}

}  // namespace alhena::detail
