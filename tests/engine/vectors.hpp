// Steps whose messages are vectors, and searches in batches. A result has a row for each vertex, end to end in id
// order.
#pragma once

#include <cstdint>
#include <vector>

#include "tests/engine/on_device.hpp"

namespace alhena::test {

struct VectorCase {
  std::size_t width;
  Direction direction;
  std::vector<std::uint32_t> values;  // rows, where the greatest value is Min's identity
  std::vector<std::uint32_t> roles;   // for each vertex, a bit for being a source and one for being a target
};

inline constexpr std::uint32_t kIsSource = 1;
inline constexpr std::uint32_t kIsTarget = 2;

struct BatchFindings {
  std::vector<double> from_source;  // in a search's column: the number of shortest paths to the vertex
  std::vector<double> onward;       // how many of the search's shortest paths go on from it, with that of no edge
  std::uint32_t depth;
};

template <class Backend>
struct Vectors {
  // Two steps on one VectorSteps: from all vertices to the sources, and then as the roles say. A source sends its row,
  // an edge adds its weight rounded down, and a target's row becomes the least that came.
  static std::vector<std::uint32_t> relax(const TestGraph& graph, const RunSetup& setup, const VectorCase& step);

  // One step between all vertices, which sums rows times weights, and multiplies column c by c + 1.
  static std::vector<float> aggregate(const TestGraph& graph, const RunSetup& setup, const VectorCase& step);

  // Of the last of these batches, which all use one BatchLevels.
  static BatchFindings search(const TestGraph& graph, const RunSetup& setup,
                              const std::vector<std::vector<VertexId>>& batches);
};

}  // namespace alhena::test
