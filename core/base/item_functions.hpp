// Small functions of an item's number, for a back end's loops.
#pragma once

#include <cstddef>

#include "alhena/core/base/types.hpp"

namespace alhena::detail {

template <class T>
struct ItemAt {
  const T* items;
  ALHENA_HD T operator()(std::size_t i) const { return items[i]; }
};

template <class T>
struct FillItems {
  T* items;
  T value;
  ALHENA_HD void operator()(std::size_t i) const { items[i] = value; }
};

template <class T>
struct CopyItems {
  T* to;
  const T* from;
  ALHENA_HD void operator()(std::size_t i) const { to[i] = from[i]; }
};

}  // namespace alhena::detail
