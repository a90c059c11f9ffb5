// Neighbour lists: the form in which a graph keeps its edges, and the layout for steps that visit only some vertices.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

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

  std::size_t size() const { return offsets.size() - 1; }
  ListsView view() const { return {offsets.data(), neighbours.data(), data.data()}; }
};

// Writes the number of the list that holds each of some entries.
void find_owners(const Lists& lists, IdRange entries, std::uint32_t* owners);

// Where lists of these lengths start, and then their total.
HostArray<EdgeCount> offsets_of(std::span<const std::uint32_t> degrees);

// A list for each near vertex: with its edges in the order that they had, or sorted by neighbour.
Lists make_lists(StripedEdges edges);
Lists make_sorted_lists(StripedEdges edges);

// The same edges in sorted lists by their other end. The second frees them as it goes, and so needs little more memory
// than they had.
Lists transpose(const Lists& lists, const Tuning& tuning);
Lists transpose(Lists&& lists, const Tuning& tuning);

// The runs of vertices that are one thread's tasks in a sweep.
std::vector<Stripe> stripes_for_sweep(const Lists& lists, std::size_t most_vertices, const Tuning& tuning);

}  // namespace alhena::detail
