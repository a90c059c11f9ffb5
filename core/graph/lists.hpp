// Neighbour lists: the layout for steps that visit some vertices and not others.
#pragma once

#include <cstddef>
#include <cstdint>

#include "alhena/core/graph/edge_data.hpp"
#include "alhena/core/graph/stripes.hpp"

namespace alhena::detail {

// Lists in the memory of either back end.
struct ListsView {
  const EdgeCount* offsets = nullptr;  // null if the layout was not built
  const std::uint32_t* neighbours = nullptr;
  const std::byte* data = nullptr;

  ALHENA_HD IdRange edges(std::size_t vertex) const { return {offsets[vertex], offsets[vertex + 1]}; }
};

struct Lists {
  HostArray<EdgeCount> offsets;  // where each vertex's list starts, and then the number of edges
  HostArray<std::uint32_t> neighbours;
  HostArray<std::byte> data;
  std::size_t data_bytes = 0;
  std::size_t far_count = 0;  // neighbours are below this

  ListsView view() const { return {offsets.data(), neighbours.data(), data.data()}; }
};

// A list for each near vertex, with its edges in the order that they had.
Lists make_lists(StripedEdges edges);

// The same edges grouped by their other end, and sorted by what was their near end.
StripedEdges transpose(const Lists& lists, const Tuning& tuning);

// The same in order only of stripes. It frees the edges as it goes, and so needs little more memory than they had.
StripedEdges transpose(StripedEdges edges, const Tuning& tuning);

}  // namespace alhena::detail
