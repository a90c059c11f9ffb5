// The order in which a rank stores its vertices. Users never see it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "alhena/core/base/memory.hpp"
#include "alhena/core/graph/census.hpp"

namespace alhena::detail {

// Hubs come first, in groups by the bits of their degree, in and out together, and by id within a group.
inline constexpr std::size_t kGroups = 34;

// An offset is an id less the chunk's first id. An index is a place in this order: a Vertex's `index`.
struct VertexOrder {
  HostArray<std::uint32_t> offset_of;     // by index
  HostArray<std::uint32_t> inverse;       // of that, unless it is its own
  bool is_by_id = false;                  // each index is its offset, and the first group has all
  std::vector<std::size_t> group_starts;  // and then the number of vertices

  const HostArray<std::uint32_t>& index_of() const { return is_by_id ? offset_of : inverse; }  // by offset
};

// A hub has many times the mean degree. A road map or a uniform graph has none.
inline bool has_hubs(std::uint64_t largest_degree, std::uint64_t total_degree, VertexId vertices) {
  constexpr std::uint64_t kHubFactor = 8;
  return vertices > 0 && largest_degree > kHubFactor * divide_up(total_degree, vertices);
}

// Whether to put hubs first, so that the values which most edges touch share cache lines. Without any, grouping would
// only part neighbours. Collective.
bool puts_hubs_first(const Communicator& communicator, const Census& census);

// Moves `degrees` into the order. The groups keep the file's own locality within them. Their bounds are part of the
// file format, in which each rank's order is the whole graph's, less the other ranks' vertices.
VertexOrder order_vertices(Degrees& degrees, bool hubs_first);

// to[i] = from[indexes[i]], for items of any size. It is compiled once, so that code for a GPU needs no OpenMP.
void permute(void* to, const void* from, std::size_t item_bytes, std::span<const std::uint32_t> indexes);

template <class T>
HostArray<T> permuted(std::span<const T> values, std::span<const std::uint32_t> indexes) {
  HostArray<T> result(values.size());
  permute(result.data(), values.data(), sizeof(T), indexes.first(values.size()));
  return result;
}

}  // namespace alhena::detail
