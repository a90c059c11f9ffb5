// The operations of core/cpu/atomics.hpp, among the threads of one card.
#pragma once

#include <cuda_runtime.h>

#include <cstdint>
#include <cstring>
#include <cuda/atomic>
#include <type_traits>

#include "alhena/core/base/types.hpp"

namespace alhena::detail {

template <class To, class From>
__device__ To same_bits(const From& from) {
  To to{};
  memcpy(static_cast<void*>(&to), &from, sizeof(To) < sizeof(From) ? sizeof(To) : sizeof(From));
  return to;
}

// As cuda::atomic_ref, for one or two bytes, which that takes only from CUDA 13 on. It works on the aligned word around
// them, so allocations are whole words.
template <class T>
class PartOfWord {
 public:
  __device__ explicit PartOfWord(T& cell)
      : shift_(8 * offset_of(cell)), word_(*reinterpret_cast<unsigned*>(reinterpret_cast<char*>(&cell) - shift_ / 8)) {}

  __device__ T load(cuda::memory_order order) const { return same_bits<T>(word_.load(order) >> shift_); }
  __device__ void store(T value, cuda::memory_order order) const { exchange(value, order); }

  __device__ T exchange(T value, cuda::memory_order order) const {
    T seen = load(cuda::memory_order_relaxed);
    while (!compare_exchange_strong(seen, value, order)) continue;
    return seen;
  }

  // It tries again if only the rest of the word has changed.
  __device__ bool compare_exchange_strong(T& expected, T value, cuda::memory_order order) const {
    const unsigned mask = ((1U << 8 * sizeof(T)) - 1) << shift_;
    unsigned seen = word_.load(cuda::memory_order_relaxed);
    while ((seen & mask) == placed(expected)) {
      if (word_.compare_exchange_strong(seen, (seen & ~mask) | placed(value), order)) return true;
    }
    expected = same_bits<T>(seen >> shift_);
    return false;
  }

 private:
  __device__ static unsigned offset_of(T& cell) { return reinterpret_cast<std::uintptr_t>(&cell) % sizeof(unsigned); }
  __device__ unsigned placed(T value) const { return same_bits<unsigned>(value) << shift_; }

  unsigned shift_;
  cuda::atomic_ref<unsigned, cuda::thread_scope_device> word_;
};

// Sums, minima and maxima go through atomicAdd and its kin. Where the result is unused those become reductions, which
// no thread waits for, as cuda::atomic_ref's never do.
class DeviceAtomics {
 public:
  template <class T>
  __device__ static T load(T& cell) {
    return Ref<T>(cell).load(cuda::memory_order_relaxed);
  }
  template <class T>
  __device__ static void store(T& cell, T value) {
    Ref<T>(cell).store(value, cuda::memory_order_relaxed);
  }
  template <class T>
  __device__ static T exchange(T& cell, T value) {
    return Ref<T>(cell).exchange(value, cuda::memory_order_relaxed);
  }
  template <class T>
  __device__ static bool compare_exchange(T& cell, T& expected, T value) {
    return Ref<T>(cell).compare_exchange_strong(expected, value, cuda::memory_order_relaxed);
  }
  template <class T>
  __device__ static T acquire(T& cell, T value) {
    return Ref<T>(cell).exchange(value, cuda::memory_order_acquire);
  }
  template <class T>
  __device__ static void release(T& cell, T value) {
    Ref<T>(cell).store(value, cuda::memory_order_release);
  }

  template <class T>
  __device__ static T add(T& cell, T value) {
    if constexpr (sizeof(T) < sizeof(unsigned)) {
      T seen = load(cell);
      while (!compare_exchange(cell, seen, static_cast<T>(seen + value))) continue;
      return seen;
    } else {
      using Word = std::conditional_t<std::is_floating_point_v<T>, T, Unsigned<T>>;
      return static_cast<T>(atomicAdd(reinterpret_cast<Word*>(&cell), static_cast<Word>(value)));
    }
  }

  // The rest is a card's alone: `lower` and `raise` keep the lesser or the greater, and return what the cell held.
  template <class T>
  static constexpr bool kHasExtremes = std::is_arithmetic_v<T> && (sizeof(T) == 4 || sizeof(T) == 8);

  template <class T>
  __device__ static T lower(T& cell, T value) {
    const T seen = load(cell);
    return value < seen ? keep<true>(cell, value) : seen;
  }
  template <class T>
  __device__ static T raise(T& cell, T value) {
    const T seen = load(cell);
    return seen < value ? keep<false>(cell, value) : seen;
  }

 private:
  template <class T>
  using Ref =
      std::conditional_t<(sizeof(T) < sizeof(unsigned)), PartOfWord<T>, cuda::atomic_ref<T, cuda::thread_scope_device>>;
  template <class T>
  using Signed = std::conditional_t<sizeof(T) == sizeof(int), int, long long>;
  template <class T>
  using Unsigned = std::make_unsigned_t<Signed<T>>;

  // The hardware compares only integers. The bits of a positive floating-point number rank among all others as a
  // signed integer does, and those of a negative one as an unsigned integer does, but in reverse.
  template <bool kLesser, class T>
  __device__ static T keep(T& cell, T value) {
    if constexpr (std::is_floating_point_v<T>) {
      return same_bits<Signed<T>>(value) >= 0 ? keep_as<kLesser, Signed<T>>(cell, value)
                                              : keep_as<!kLesser, Unsigned<T>>(cell, value);
    } else {
      return keep_as<kLesser, std::conditional_t<std::is_signed_v<T>, Signed<T>, Unsigned<T>>>(cell, value);
    }
  }

  template <bool kLesser, class Word, class T>
  __device__ static T keep_as(T& cell, T value) {
    Word* const word = reinterpret_cast<Word*>(&cell);
    return same_bits<T>(kLesser ? atomicMin(word, same_bits<Word>(value)) : atomicMax(word, same_bits<Word>(value)));
  }
};

}  // namespace alhena::detail
