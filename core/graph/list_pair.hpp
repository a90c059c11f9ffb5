// A vertex's edges in one direction or in both, for the primitives that read them all at once.
#pragma once

#include <algorithm>
#include <cstddef>

#include "alhena/core/base/prefetch.hpp"
#include "alhena/core/graph/lists.hpp"

namespace alhena::detail {

struct ListPair {
  ListsView first;
  ListsView second;  // empty if there is one direction

  ALHENA_HD bool has_second() const { return second.offsets != nullptr; }
  ALHENA_HD EdgeCount edges_before(std::size_t vertex) const {
    return first.offsets[vertex] + (has_second() ? second.offsets[vertex] : 0);
  }
  ALHENA_HD EdgeCount size(std::size_t vertex) const { return edges_before(vertex + 1) - edges_before(vertex); }
};

// Starts to read the front of a list, on a CPU. The processor foresees the rest.
inline void prefetch_list(ListsView lists, std::size_t vertex, std::size_t data_bytes) {
  constexpr EdgeCount kFront = 256;
  constexpr EdgeCount kLine = 16;
  const IdRange edges = lists.edges(vertex);
  for (EdgeCount edge = edges.begin; edge < std::min(edges.begin + kFront, edges.end + kLine - 1); edge += kLine) {
    prefetch_far_line(lists.neighbours + edge);
    if (data_bytes > 0) prefetch_far_line(lists.data + edge * data_bytes);
  }
}

template <class Backend>
ListPair pull_lists_of(const Backend& backend, IdRange sides) {
  return {backend.pull_lists(sides.begin), sides.size() > 1 ? backend.pull_lists(sides.begin + 1) : ListsView{}};
}

}  // namespace alhena::detail
