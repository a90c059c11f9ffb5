// What nvcc gives a kernel: qualifiers, indices, barriers, warp collectives and atomics.
#pragma once

#include <bit>
#include <concepts>
#include <cstdint>
#include <cstring>
#include <cuda/atomic>
#include <type_traits>

// AddressSanitizer puts no guards round the statics of a template, unless the template itself is static.
#define __global__ __attribute__((unused)) static
#define __device__
#define __host__
#define __forceinline__ inline
#define __launch_bounds__(...)

// Blocks take turns with one copy. ThreadSanitizer needs a second, for the blocks that run on a second host thread.
#ifdef __SANITIZE_THREAD__
#define __shared__ static thread_local
#else
#define __shared__ static
#endif

struct uint3 {
  unsigned x, y, z;
};

struct alignas(16) uint4 {
  unsigned x, y, z, w;
};

struct dim3 {
  constexpr dim3(unsigned width = 1, unsigned height = 1, unsigned depth = 1) : x(width), y(height), z(depth) {}
  unsigned x, y, z;
};

inline constexpr int warpSize = 32;
extern uint3 threadIdx;
extern uint3 blockIdx;
extern dim3 blockDim;
extern dim3 gridDim;

namespace alhena::emulator::detail {

struct WarpResult {
  std::uint64_t value;  // the source lane's, or garbage if that lane took no part
  unsigned ballot;      // the lanes that gave a value other than zero
};

// `line` tells one call in the source from another.
void block_barrier(int line);
void warp_barrier(unsigned mask);
WarpResult warp_exchange(unsigned mask, std::uint64_t value, int source, int line);
void memory_fence();
int lane();

template <class T>
T shuffle(unsigned mask, T value, int source, int line) {
  static_assert(std::is_arithmetic_v<T> && sizeof(T) <= sizeof(std::uint64_t));
  std::uint64_t bits = 0;
  std::memcpy(&bits, &value, sizeof value);
  bits = warp_exchange(mask, bits, source, line).value;
  std::memcpy(&value, &bits, sizeof value);
  return value;
}

// The integers that CUDA's atomic functions take. std::uint64_t, an unsigned long, is not among them.
template <class T>
concept AtomicInteger = std::same_as<T, int> || std::same_as<T, unsigned> || std::same_as<T, unsigned long long>;

}  // namespace alhena::emulator::detail

inline void __syncthreads(int line = __builtin_LINE()) { alhena::emulator::detail::block_barrier(line); }
inline void __syncwarp(unsigned mask = ~0U) { alhena::emulator::detail::warp_barrier(mask); }
inline void __threadfence() { alhena::emulator::detail::memory_fence(); }

template <class T>
T __shfl_sync(unsigned mask, T value, int source, int width = warpSize, int line = __builtin_LINE()) {
  const int lane = alhena::emulator::detail::lane();
  return alhena::emulator::detail::shuffle(mask, value, lane - lane % width + (source & (width - 1)), line);
}

template <class T>
T __shfl_up_sync(unsigned mask, T value, unsigned delta, int width = warpSize, int line = __builtin_LINE()) {
  const int lane = alhena::emulator::detail::lane();
  const int step = static_cast<int>(delta);
  return alhena::emulator::detail::shuffle(mask, value, lane % width >= step ? lane - step : lane, line);
}

template <class T>
T __shfl_down_sync(unsigned mask, T value, unsigned delta, int width = warpSize, int line = __builtin_LINE()) {
  const int lane = alhena::emulator::detail::lane();
  const int step = static_cast<int>(delta);
  return alhena::emulator::detail::shuffle(mask, value, lane % width + step < width ? lane + step : lane, line);
}

template <class T>
T __shfl_xor_sync(unsigned mask, T value, int flipped, int width = warpSize, int line = __builtin_LINE()) {
  const int lane = alhena::emulator::detail::lane();
  const int source = lane ^ flipped;
  return alhena::emulator::detail::shuffle(mask, value, source / width <= lane / width ? source : lane, line);
}

inline unsigned __ballot_sync(unsigned mask, int vote, int line = __builtin_LINE()) {
  return alhena::emulator::detail::warp_exchange(mask, vote != 0, 0, line).ballot;
}

inline int __any_sync(unsigned mask, int vote, int line = __builtin_LINE()) {
  return __ballot_sync(mask, vote, line) != 0;
}

inline int __all_sync(unsigned mask, int vote, int line = __builtin_LINE()) {
  return __ballot_sync(mask, vote == 0, line) == 0;
}

inline int __popc(unsigned bits) { return std::popcount(bits); }
inline int __popcll(unsigned long long bits) { return std::popcount(bits); }
inline int __ffs(int bits) { return __builtin_ffs(bits); }
inline int __ffsll(long long bits) { return __builtin_ffsll(bits); }
inline int __clz(int bits) { return std::countl_zero(static_cast<unsigned>(bits)); }
inline int __clzll(long long bits) { return std::countl_zero(static_cast<unsigned long long>(bits)); }

template <class T>
T __ldg(const T* address) {
  return *address;
}

template <class T>
T __ldcs(const T* address) {
  return *address;
}

template <class T>
requires alhena::emulator::detail::AtomicInteger<T> || std::floating_point<T> T
atomicAdd(T* address, std::type_identity_t<T> value) {
  return cuda::atomic_ref<T>(*address).fetch_add(value, cuda::memory_order_relaxed);
}

template <class T>
requires alhena::emulator::detail::AtomicInteger<T> || std::same_as<T, long long> T
atomicMin(T* address, std::type_identity_t<T> value) {
  return cuda::atomic_ref<T>(*address).fetch_min(value, cuda::memory_order_relaxed);
}

template <class T>
requires alhena::emulator::detail::AtomicInteger<T> || std::same_as<T, long long> T
atomicMax(T* address, std::type_identity_t<T> value) {
  return cuda::atomic_ref<T>(*address).fetch_max(value, cuda::memory_order_relaxed);
}

template <alhena::emulator::detail::AtomicInteger T>
T atomicOr(T* address, std::type_identity_t<T> value) {
  return cuda::atomic_ref<T>(*address).fetch_or(value, cuda::memory_order_relaxed);
}

template <alhena::emulator::detail::AtomicInteger T>
T atomicExch(T* address, std::type_identity_t<T> value) {
  return cuda::atomic_ref<T>(*address).exchange(value, cuda::memory_order_relaxed);
}

template <alhena::emulator::detail::AtomicInteger T>
T atomicCAS(T* address, std::type_identity_t<T> expected, std::type_identity_t<T> value) {
  cuda::atomic_ref<T>(*address).compare_exchange_strong(expected, value, cuda::memory_order_relaxed);
  return expected;
}
