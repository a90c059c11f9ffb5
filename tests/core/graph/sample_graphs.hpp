// Graphs that every rank holds whole, and what a loaded or stored one holds, to compare with them.
#pragma once

#include <cstdint>
#include <string>
#include <tuple>
#include <vector>

#include "alhena/core/graph/graph.hpp"
#include "alhena/core/io/basic_source.hpp"

namespace alhena::test {

// Source, target, weight and the byte of the extra "marks".
using Record = std::tuple<std::uint32_t, std::uint32_t, Weight, char>;

struct Sample {
  VertexId vertices;
  bool directed;
  bool weighted;
  std::vector<Record> edges;  // sorted

  // Each edge as the lists by target, or by source, hold it: from their far end to their own vertex, with no mark.
  std::vector<Record> arcs(std::size_t side) const;
};

// With hubs or without, and with loops, parallel edges and unlinked vertices.
Sample sample(std::uint64_t seed, VertexId vertices, std::size_t edges);

inline constexpr std::uint64_t kBySource = ~std::uint64_t{0};  // a seed

// Each rank has a share of the edges, in an order that the seed chooses.
detail::SourcePointer source_of(const Communicator& communicator, const Sample& graph, std::uint64_t seed = 0);

// Of all ranks, sorted. Collective.
std::vector<Record> records_of(detail::EdgeSource& source);
std::vector<Record> arcs_of(const detail::Shard& shard, std::size_t side, const detail::Lists& lists, bool by_source);

}  // namespace alhena::test
