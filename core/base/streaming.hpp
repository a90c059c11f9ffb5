// Writing past the caches, for what will not be read until it would have left them. An ordinary write first reads its
// cache line from memory.
#pragma once

#include <cstddef>
#include <cstring>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace alhena::detail {

// One thread's writes. Others may read them once it is gone.
class Streamer {
 public:
#ifdef __SSE2__
  ~Streamer() { _mm_sfence(); }

  // `to` and the size are multiples of 16 bytes.
  template <class T, std::size_t kCount>
  void write(T* to, const T (&items)[kCount]) const {
    const auto* const from = reinterpret_cast<const __m128i*>(items);
    for (std::size_t i = 0; i < kCount * sizeof(T) / sizeof(__m128i); ++i)
      _mm_stream_si128(reinterpret_cast<__m128i*>(to) + i, _mm_loadu_si128(from + i));
  }
#else
  template <class T, std::size_t kCount>
  void write(T* to, const T (&items)[kCount]) const {
    std::memcpy(to, items, sizeof items);
  }
#endif
};

}  // namespace alhena::detail
