// Some of a rank's vertices, as the engine and the back ends pass them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "alhena/core/base/rule.hpp"

namespace alhena::detail {

// Borrowed, for a loop. With no list, member i is vertex i.
struct Members {
  const Vertex* list = nullptr;
  std::size_t count = 0;

  ALHENA_HD Vertex operator[](std::size_t i) const {
    return list != nullptr ? list[i] : Vertex{static_cast<std::uint32_t>(i)};
  }
};

template <class Predicate>
struct ChooseMembers {
  Predicate predicate;
  Members vertices;
  ALHENA_HD Choice operator()(std::size_t i) const { return {vertices[i], predicate(vertices[i])}; }
};

// Owned, in a back end's array.
template <class Array>
struct Listed {
  Array vertices;
  std::optional<EdgeCount> out_edges;  // theirs, if those were counted on the way
};

}  // namespace alhena::detail
