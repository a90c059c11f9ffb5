// The order in which a rank stores its vertices. Users never see it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "alhena/core/base/memory.hpp"
#include "alhena/core/graph/census.hpp"

namespace alhena::detail {

// An offset is an id less the chunk's first id. An index is a place in this order: a Vertex's `index`.
struct VertexOrder {
  HostArray<std::uint32_t> offset_of;  // by index
  HostArray<std::uint32_t> index_of;   // by offset
  bool is_by_id = false;               // each index is its offset
};

// A hub has many times the mean degree. A road map or a uniform graph has none.
inline bool has_hubs(std::uint64_t largest_degree, std::uint64_t total_degree, VertexId vertices) {
  constexpr std::uint64_t kHubFactor = 8;
  return vertices > 0 && largest_degree > kHubFactor * divide_up(total_degree, vertices);
}

// Puts hubs first, so that the values which most edges touch share cache lines, and moves `degrees` into that order.
// Vertices are grouped by powers of two of their degree, which keeps the file's own locality within a group.
VertexOrder order_vertices(Degrees& degrees);

// to[i] = from[indexes[i]], for items of any size. It is compiled once, so that code for a GPU needs no OpenMP.
void permute(void* to, const void* from, std::size_t item_bytes, std::span<const std::uint32_t> indexes);

template <class T>
HostArray<T> permuted(std::span<const T> values, std::span<const std::uint32_t> indexes) {
  HostArray<T> result(values.size());
  permute(result.data(), values.data(), sizeof(T), indexes.first(values.size()));
  return result;
}

}  // namespace alhena::detail
