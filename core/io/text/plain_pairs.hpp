// Nearly all of a large edge list is rows of two short numbers. One look at the bytes finds where several such rows
// end, so a row does not wait for the one before it to be read.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <vector>

#include "alhena/core/io/edge_source.hpp"

namespace alhena::detail {

// The number that 1 to 8 digits make. It reads 8 bytes, whatever their count.
inline std::uint32_t value_of_digits(const char* digits, std::size_t count) {
  std::uint64_t value = 0;
  std::memcpy(&value, digits, sizeof value);
  value = (value & 0x0f0f0f0f0f0f0f0f) << (64 - 8 * count);
  value = (value * (1 + (10 << 8)) >> 8) & 0x00ff00ff00ff00ff;
  value = (value * (1 + (100 << 16)) >> 16) & 0x0000ffff0000ffff;
  return static_cast<std::uint32_t>(value * (1 + (std::uint64_t{10000} << 32)) >> 32);
}

// Appends rows from the front of the text, and returns the rest of it. Each has the delimiter and LF after its numbers,
// which are among `allowed` and have up to 8 digits, with no leading 0. It may stop at any row, and does at any other.
std::string_view read_plain_pairs(std::string_view text, char delimiter, IdRange allowed,
                                  std::vector<StoredEdge>& pairs);

}  // namespace alhena::detail
