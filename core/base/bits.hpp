// Counting bits inside rules. In a kernel, nvcc compiles std::popcount and std::countr_zero to constants, with no
// warning, so these use arithmetic alone.
#pragma once

#include <bit>
#include <cstdint>

#include "alhena/core/base/types.hpp"

namespace alhena {

// How many are set.
ALHENA_HD inline std::uint32_t count_bits(std::uint64_t bits) {
  const std::uint64_t in_pairs = bits - ((bits >> 1) & 0x5555555555555555);
  const std::uint64_t in_fours = (in_pairs & 0x3333333333333333) + ((in_pairs >> 2) & 0x3333333333333333);
  const std::uint64_t in_bytes = (in_fours + (in_fours >> 4)) & 0x0f0f0f0f0f0f0f0f;
  return static_cast<std::uint32_t>(in_bytes * 0x0101010101010101 >> 56);
}

namespace detail {

// Calls body(place) for each bit that is set, lowest first. A lone bit's place is its exponent as a double, whose sign
// the highest sets.
template <class Body>
ALHENA_HD void for_each_bit(std::uint64_t bits, const Body& body) {
  for (; bits != 0; bits &= bits - 1) {
    const auto lowest = static_cast<double>(static_cast<std::int64_t>(bits & (~bits + 1)));
    body(((std::bit_cast<std::uint64_t>(lowest) >> 52) - 1023) % 64);
  }
}

// `is_first ? first : second` with no branch, for a choice that a processor could not predict.
template <class Unsigned>
ALHENA_HD Unsigned either(bool is_first, Unsigned first, Unsigned second) {
  return second ^ ((first ^ second) & (Unsigned{0} - is_first));
}

}  // namespace detail
}  // namespace alhena
