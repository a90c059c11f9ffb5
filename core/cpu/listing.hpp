// Lists the vertices that pass a test, with no branch to mispredict. Each function returns how many.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

#include "alhena/core/base/rule.hpp"

namespace alhena::detail {

// Those that choice_of(i) chooses. There must be room for all. That may be where choice_of reads them.
template <class ChoiceOf>
[[gnu::always_inline]] inline std::size_t list_chosen(IdRange items, const ChoiceOf choice_of, Vertex* room) {
  std::size_t count = 0;
  for (std::size_t i = items.begin; i < items.end; ++i) {
    const auto [vertex, chosen] = choice_of(i);
    room[count] = vertex;
    count += chosen;
  }
  return count;
}

// Eight flags, of a byte each and 0 or 1, as the bits of one byte.
inline std::uint64_t bits_of_eight(const void* flags) {
  static_assert(std::endian::native == std::endian::little);
  std::uint64_t eight = 0;
  std::memcpy(&eight, flags, sizeof eight);
  return eight * 0x0102040810204080 >> 56;
}

// The functions below write this many past the end of their list.
inline constexpr std::size_t kListOverrun = 8;

// Those whose bits are set, which it clears. The first bit is vertex `first`'s.
std::size_t take_set_bits(std::span<std::uint64_t> words, std::uint32_t first, Vertex* room);

// Those whose flags are 1, and not 0. The flags are a multiple of 8.
std::size_t list_flagged(std::span<const std::uint8_t> flags, std::uint32_t first, Vertex* room);

inline constexpr std::size_t kMostTested = 1024;

// Those of a run of up to kMostTested that satisfy the predicate, which the compiler can vectorise.
template <class Predicate>
std::size_t list_satisfying(IdRange vertices, const Predicate predicate, Vertex* room) {
  std::array<std::uint8_t, kMostTested + 8> flags;
  const auto first = static_cast<std::uint32_t>(vertices.begin);
  std::uint8_t* flag = flags.data();
  for (std::uint32_t i = first, end = static_cast<std::uint32_t>(vertices.end); i < end; ++i)
    *flag++ = predicate(Vertex{i}) ? 1 : 0;
  std::fill_n(flag, 8, 0);
  return list_flagged({flags.data(), divide_up(vertices.size(), 8) * 8}, first, room);
}

}  // namespace alhena::detail
