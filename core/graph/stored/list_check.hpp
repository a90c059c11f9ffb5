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

// Sums wrap round, so pieces and ranks add up in any order.
struct ListTally {
  std::uint32_t neighbours = 0;  // their hashes
  // The edges' hashes, by whether the list's own vertex has the smaller hash, the larger, or is the neighbour.
  std::uint32_t rising = 0;
  std::uint32_t falling = 0;
  std::uint32_t level = 0;
  EdgeCount loops = 0;
  std::uint32_t largest_neighbour = 0;
  bool is_sorted = true;

  ListTally operator+(const ListTally& other) const;

  // Whether `other` is of the same edges, listed at their other ends.
  bool mirrors(const ListTally& other) const {
    return rising == other.falling && falling == other.rising && level == other.level;
  }
};

// `room` is scratch space, which grows.
ListTally tally_lists(const ListPiece& piece, HostArray<std::uint32_t>& room);

// What ListTally::neighbours comes to if the vertices from `first_place` on are each named this often.
std::uint32_t tally_degrees(std::span<const std::uint32_t> degrees, std::uint32_t first_place);

}  // namespace alhena::detail
