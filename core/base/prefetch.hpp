// Asks a CPU for a cache line. GCC takes a function that only prefetches to do nothing, and drops calls to it, so each
// of these has an empty statement that it must keep.
#pragma once

namespace alhena::detail {

inline void prefetch_line(const void* address) {
  __builtin_prefetch(address);
  asm volatile("");
}

// For a line that lies anywhere in a large array. It comes only as far as the L2 cache, which can wait for more at
// once.
inline void prefetch_far_line(const void* address) {
  __builtin_prefetch(address, 0, 2);
  asm volatile("");
}

}  // namespace alhena::detail
