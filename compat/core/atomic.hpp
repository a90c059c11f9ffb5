// Gemini's atomic operations, on values of 1, 2, 4 or 8 bytes.
#pragma once

#include <assert.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <type_traits>

namespace alhena {
namespace detail {

// The unsigned integer of T's size.
template <class T>
using BitsOf =
    typename std::conditional<sizeof(T) <= 2, typename std::conditional<sizeof(T) == 1, uint8_t, uint16_t>::type,
                              typename std::conditional<sizeof(T) == 4, uint32_t, uint64_t>::type>::type;

template <class T>
BitsOf<T> bits_of(const T& value) {
  static_assert(sizeof(BitsOf<T>) == sizeof(T), "an atomic operation needs a value of 1, 2, 4 or 8 bytes");
  BitsOf<T> bits;
  memcpy(&bits, static_cast<const void*>(&value), sizeof bits);
  return bits;
}

}  // namespace detail
}  // namespace alhena

// Stores `desired` if `*place` has the bits of `expected`, and says whether it did. It is a full barrier, so a loop
// round it reads `*place` afresh.
template <class T>
inline bool cas(T* place, T expected, T desired) {
  return __sync_bool_compare_and_swap(reinterpret_cast<alhena::detail::BitsOf<T>*>(place),
                                      alhena::detail::bits_of(expected), alhena::detail::bits_of(desired));
}

// True if it lowered the value.
template <class T>
inline bool write_min(T* place, T value) {
  for (T seen = *static_cast<volatile T*>(place); seen > value; seen = *static_cast<volatile T*>(place)) {
    if (cas(place, seen, value)) return true;
  }
  return false;
}

template <class T>
inline void write_add(T* place, T value) {
  for (;;) {
    const T seen = *static_cast<volatile T*>(place);
    if (cas(place, seen, static_cast<T>(seen + value))) return;
  }
}
