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

// Calls body(copy), where copy(to, i, from, j) copies item j of `from` to item i of `to`. For no data, floats and
// doubles the size is a constant, and the copy is one instruction or none.
template <class Body>
void with_data_copier(std::size_t bytes, const Body& body) {
  const auto run = [&](auto size) {
    body([size](std::byte* to, std::size_t i, const std::byte* from, std::size_t j) {
      if (size != 0) std::memcpy(to + i * size, from + j * size, size);
    });
  };
  switch (bytes) {
    case 0: return run(std::integral_constant<std::size_t, 0>{});
    case 4: return run(std::integral_constant<std::size_t, 4>{});
    case 8: return run(std::integral_constant<std::size_t, 8>{});
    default: return run(bytes);
  }
}

}  // namespace alhena::detail
