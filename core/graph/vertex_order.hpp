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
};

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
