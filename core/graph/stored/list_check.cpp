#include "alhena/core/graph/stored/list_check.hpp"

#include <algorithm>
#include <type_traits>

#include "alhena/core/base/vectors.hpp"
#include "alhena/core/io/basic_source.hpp"

namespace alhena::detail {
namespace {

// A list's own vertex is written this many times at once, so that a short list takes no branch.
constexpr std::size_t kStride = 8;

// No two places have the same hash.
std::uint32_t hash(std::uint32_t bits) {
  bits = (bits + 0x7f4a7c15) * 0x9e3779b1;
  return bits ^ bits >> 15;
}

template <class Bits>
std::uint32_t salt(const std::byte* weights, std::size_t entry) {
  if constexpr (std::is_void_v<Bits>) {
    return 0;
  } else {
    const auto bits = load<Bits>(weights + entry * sizeof(Bits));
    const auto low = static_cast<std::uint32_t>(bits + (std::uint64_t{bits} >> 32) * 3);
    return low ^ low >> 16;  // a whole number's low bits are all 0
  }
}

void spread_owners(const ListPiece& piece, std::uint32_t* const owners) {
  for (std::size_t list = 0; list + 1 < piece.offsets.size(); ++list) {
    const std::uint32_t owner = hash(piece.first_place + static_cast<std::uint32_t>(list));
    std::uint32_t* next = owners + (piece.offsets[list] - piece.offsets[0]);
    std::uint32_t* const end = owners + (piece.offsets[list + 1] - piece.offsets[0]);
    do {
      std::fill_n(next, kStride, owner);
    } while ((next += kStride) < end);
  }
}

// With no branches, the compiler vectorises both loops.
template <class Bits>
ListTally tally_entries(const std::uint32_t* owners, const std::uint32_t* neighbours, const std::byte* weights,
                        std::size_t count) {
  std::uint32_t hashes = 0, all = 0, rising = 0, level = 0, loops = 0, largest = 0, descents = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const std::uint32_t near = owners[i];
    const std::uint32_t far = hash(neighbours[i]);
    const std::uint32_t edge = (near ^ salt<Bits>(weights, i)) * (far ^ salt<Bits>(weights, i));
    hashes += far;
    all += edge;
    rising += edge & -static_cast<std::uint32_t>(static_cast<std::int32_t>(near) < static_cast<std::int32_t>(far));
    level += edge & -static_cast<std::uint32_t>(near == far);
    loops += static_cast<std::uint32_t>(near == far);
    largest = std::max(largest, neighbours[i]);
  }
  for (std::size_t i = 1; i < count; ++i) {
    descents |= (std::max(neighbours[i - 1], neighbours[i]) ^ neighbours[i]) &
                -static_cast<std::uint32_t>(owners[i] == owners[i - 1]);
  }
  return {hashes, rising, all - rising - level, level, loops, largest, descents == 0};
}

}  // namespace

ListTally ListTally::operator+(const ListTally& other) const {
  return {neighbours + other.neighbours, rising + other.rising, falling + other.falling,
          level + other.level,           loops + other.loops,   std::max(largest_neighbour, other.largest_neighbour),
          is_sorted && other.is_sorted};
}

ListTally tally_lists(const ListPiece& piece, HostArray<std::uint32_t>& room) {
  const std::size_t count = piece.offsets.back() - piece.offsets.front();
  if (room.size() < count + kStride) room = HostArray<std::uint32_t>(count + count / 2 + kStride);
  return with_wide_vectors(kAnyVectorBits, [piece, count, owners = room.data()] {
    spread_owners(piece, owners);
    switch (piece.weight_bytes) {
      case 0: return tally_entries<void>(owners, piece.neighbours, piece.weights, count);
      case sizeof(float): return tally_entries<std::uint32_t>(owners, piece.neighbours, piece.weights, count);
      default: return tally_entries<std::uint64_t>(owners, piece.neighbours, piece.weights, count);
    }
  });
}

std::uint32_t tally_degrees(std::span<const std::uint32_t> degrees, std::uint32_t first_place) {
  return with_wide_vectors(kAnyVectorBits, [=] {
    std::uint32_t sum = 0;
    std::uint32_t place = first_place;
    for (const std::uint32_t degree : degrees) sum += degree * hash(place++);
    return sum;
  });
}

}  // namespace alhena::detail
