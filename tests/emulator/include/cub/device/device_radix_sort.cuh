// CUB's device-wide sort of keys, as a kernel of one thread, so that it gets the checks of any launch.
#pragma once

#include <cuda_runtime.h>

#include <cstddef>
#include <cstring>
#include <type_traits>

namespace cub {

template <class T>
struct DoubleBuffer {
  DoubleBuffer(T* current, T* alternate) : d_buffers{current, alternate} {}
  T* Current() const { return d_buffers[selector]; }
  T* Alternate() const { return d_buffers[selector ^ 1]; }

  T* d_buffers[2];
  int selector = 0;
};

class DeviceRadixSort {
 public:
  // With no `scratch`, only sets `scratch_bytes`. As in CUB, the sort is stable, and ends in either buffer.
  template <class Key, class Count>
  requires std::is_unsigned_v<Key> && std::is_integral_v<Count>
  static cudaError_t SortKeys(void* scratch, std::size_t& scratch_bytes, DoubleBuffer<Key>& keys, Count count,
                              int begin_bit = 0, int end_bit = sizeof(Key) * 8, cudaStream_t stream = nullptr) {
    const auto items = static_cast<std::size_t>(count);
    const std::size_t needed = 256 + items / 4;
    if (scratch == nullptr) {
      scratch_bytes = needed;
      return cudaSuccess;
    }
    if (scratch_bytes < needed || begin_bit < 0 || end_bit > static_cast<int>(sizeof(Key) * 8))
      return cudaErrorInvalidValue;
    const cudaLaunchConfig_t config{.stream = stream};
    for (int bit = begin_bit; bit < end_bit; bit += kDigitBits, keys.selector ^= 1) {
      const int bits = end_bit - bit < kDigitBits ? end_bit - bit : kDigitBits;
      if (const cudaError_t error = cudaLaunchKernelEx(&config, sort_by_digit<Key>, scratch, needed, keys.Current(),
                                                       keys.Alternate(), items, bit, bits)) {
        return error;
      }
    }
    return cudaSuccess;
  }

 private:
  static constexpr int kDigitBits = 8;

  template <class Key>
  static void sort_by_digit(void* scratch, std::size_t scratch_bytes, const Key* from, Key* to, std::size_t items,
                            int bit, int bits) {
    std::memset(scratch, 0xff, scratch_bytes);
    const auto digit = [&](std::size_t i) { return from[i] >> bit & ((1U << bits) - 1); };
    std::size_t next[(1 << kDigitBits) + 1] = {};
    for (std::size_t i = 0; i < items; ++i) ++next[digit(i) + 1];
    for (int value = 0; value < 1 << kDigitBits; ++value) next[value + 1] += next[value];
    for (std::size_t i = 0; i < items; ++i) to[next[digit(i)]++] = from[i];
  }
};

}  // namespace cub
