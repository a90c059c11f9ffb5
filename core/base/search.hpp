// Binary searches that run on either device.
#pragma once

#include <cstddef>

#include "alhena/core/base/types.hpp"

namespace alhena::detail {

// How many of `count` sorted items are below `value`.
template <class T>
ALHENA_HD std::size_t count_below(const T* items, std::size_t count, T value) {
  if (count == 0) return 0;
  std::size_t low = 0;
  for (; count > 1; count -= count / 2) low += items[low + count / 2] < value ? count / 2 : 0;
  return low + (items[low] < value ? 1 : 0);
}

// Which of `count` ranges that lie end to end holds `position`, given where each starts.
template <class T>
ALHENA_HD std::size_t range_holding(const T* starts, std::size_t count, T position) {
  return count_below(starts, count, position + 1) - 1;
}

}  // namespace alhena::detail
