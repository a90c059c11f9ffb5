// Layouts move edge data as bytes, so that one compiled loader serves every type.
#pragma once

#include <cstddef>
#include <cstring>
#include <type_traits>

namespace alhena::detail {

template <class Stored>
const Stored* data_as(const std::byte* data) {
  return static_cast<const Stored*>(static_cast<const void*>(data));
}

// Where the type is written out with a number, nvcc 13 may garble it.
template <std::size_t kBytes>
inline constexpr std::integral_constant<std::size_t, kBytes> kFixedSize;

// Two moves that overlap are far quicker than a call.
inline void copy_bytes(std::byte* to, const std::byte* from, std::size_t size) {
  const auto in_two_moves = [=](auto width) {
    std::memcpy(to, from, width);
    std::memcpy(to + size - width, from + size - width, width);
  };
  if (size >= 8 && size <= 16) return in_two_moves(kFixedSize<8>);
  if (size >= 4 && size < 8) return in_two_moves(kFixedSize<4>);
  if (size == 1 || size == 2) return in_two_moves(kFixedSize<1>);
  if (size != 0) std::memcpy(to, from, size);
}

// Calls body(copy), where copy(to, i, from, j) copies item j of `from` to item i of `to`. For no data, floats and
// doubles the size is a constant, and the copy is one instruction or none.
template <class Body>
void with_data_copier(std::size_t bytes, const Body& body) {
  const auto run = [&](auto size) {
    body([size](std::byte* to, std::size_t i, const std::byte* from, std::size_t j) {
      if constexpr (std::is_same_v<decltype(size), std::size_t>) {
        copy_bytes(to + i * size, from + j * size, size);
      } else if (size != 0) {
        std::memcpy(to + i * size, from + j * size, size);
      }
    });
  };
  switch (bytes) {
    case 0: return run(kFixedSize<0>);
    case 4: return run(kFixedSize<4>);
    case 8: return run(kFixedSize<8>);
    default: return run(bytes);
  }
}

}  // namespace alhena::detail
