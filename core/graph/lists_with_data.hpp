#pragma once

#include <cstddef>
#include <type_traits>

#include "alhena/core/graph/list_pair.hpp"

namespace alhena::detail {

// The lists of one side, with their data as a rule gets it. The way that weights are stored is a branch here, and not a
// template argument, since it is the same for every edge.
template <class Data>
struct ListsWithData {
  ListsView lists;
  std::size_t data_bytes;

  ALHENA_HD Data data(EdgeCount entry) const {
    if constexpr (std::is_same_v<Data, Weight>) {
      if (data_bytes == 0) return 1;
      if (data_bytes == sizeof(float)) return reinterpret_cast<const float*>(lists.data)[entry];
    }
    return reinterpret_cast<const Data*>(lists.data)[entry];
  }
};

}  // namespace alhena::detail
