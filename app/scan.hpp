// One pass by all threads over a column, for its leaders.
#pragma once

#include <cstdint>
#include <span>

#include "alhena/analyzer/column.hpp"
#include "alhena/app/leaders.hpp"

namespace alhena::app::detail {

// It holds any column's values exactly, so all that handles leaders is compiled once.
using AnyValue = long double;

// The values that take part: the finite ones, perhaps with these limits.
struct Entrants {
  bool are_nonzero = false;
  std::span<const std::uint8_t> kinds;  // if there are any, only vertices of this kind
  std::uint8_t kind = 0;
};

struct Scanned {
  Leaders<AnyValue> leaders;
  std::uint64_t count;
};

// This rank's `wanted` leaders among the entrants, and how many entrants it has. The values are those of `ids`.
Scanned scan(IdRange ids, const Column::Values& values, std::uint64_t wanted, const Entrants& entrants);

}  // namespace alhena::app::detail
