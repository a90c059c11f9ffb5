// What is known of a column beyond its values, for showing it.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "alhena/core/base/types.hpp"

namespace alhena::app::detail {

// For a measure whose values flow along edges: each vertex divides what it sends among its edges, by weight.
struct Inflow {
  std::function<double(VertexId id, double value)> sent;  // for this rank's vertices
  std::string rest;                                       // where the rest of a value comes from
};

struct Account {
  std::string definition;  // may be empty
  std::optional<Inflow> inflow;
  bool ranks_zeros = true;  // if not, 0 means that nothing reaches the vertex
};

}  // namespace alhena::app::detail
