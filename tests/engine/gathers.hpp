// A gather rule that uses every optional member, and all of its team's.
#pragma once

#include <cstdint>
#include <vector>

#include "tests/engine/on_device.hpp"

namespace alhena::test {

template <class Backend>
struct Gathers {
  static constexpr double kSkipped = -1;

  // A source signals its id plus 1, which an edge multiplies by its weight. A target whose id is a multiple of 7 is
  // skipped. Any other gets the sum of each message times its place among them in rising order, from 1.
  static std::vector<double> ranked_sums(const TestGraph& graph, const RunSetup& setup, Direction direction);
};

}  // namespace alhena::test
