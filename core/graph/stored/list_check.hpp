// Checks that stored lists make a graph. Checksums vouch for the copy, and not for the program that wrote the file.
//
// Neighbours are checked one by one, which keeps every index in bounds. That the lists agree with the degrees, and with
// the other direction's lists, is checked through sums of hashes, which a fault slips past once in about 2^32.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "alhena/core/base/memory.hpp"
#include "alhena/core/base/types.hpp"

namespace alhena::detail {

// Some consecutive lists, as the file has them.
struct ListPiece {
  std::uint32_t first_place;
  std::span<const EdgeCount> offsets;  // one more than the lists; the first stands for the first entry
  const std::uint32_t* neighbours;
  const std::byte* weights;
  std::size_t weight_bytes;
};

// A vertex has one hash as an edge's source, and another as its target. An edge's hash is the product of its ends' and
// its weight's. Sums wrap round, so pieces and ranks add up in any order.
struct ListTally {
  std::uint32_t neighbours = 0;
  std::uint32_t edges = 0;
  std::uint32_t largest_neighbour = 0;
  bool is_sorted = true;

  ListTally operator+(const ListTally& other) const;
};

enum class EdgeEnd { source, target };

// Takes the neighbours for that end of their edges. `room` is scratch space, which grows.
ListTally tally_lists(const ListPiece& piece, EdgeEnd far_end, HostArray<std::uint32_t>& room);

// What ListTally::neighbours comes to if the vertices from `first_place` on are each named this often.
std::uint32_t tally_degrees(std::span<const std::uint32_t> degrees, std::uint32_t first_place, EdgeEnd far_end);

// The entries of sorted lists that name their own vertex.
EdgeCount count_loops(const ListPiece& piece);

}  // namespace alhena::detail
