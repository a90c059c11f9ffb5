// Random directed graphs with no loops or parallel edges. A graph depends on its recipe alone, and its edges are
// sorted, whatever the number of ranks and threads.
#pragma once

#include <cstdint>

#include "alhena/core/comm/communicator.hpp"
#include "alhena/core/io/basic_source.hpp"

namespace alhena::datasets {

enum class GraphModel {
  kronecker,  // Graph500's skewed model, with shuffled ids
  uniform,
  grid,  // a lattice that keeps 70% of its links, each both ways with one weight
  web,   // sites of neighbouring ids, which keep most links within them
};

struct GraphRecipe {
  GraphModel model = GraphModel::kronecker;
  unsigned scale = 0;  // 2^scale vertices
  std::uint64_t seed = 1;
  bool weighted = false;  // whole numbers from 1 to 255
};

inline constexpr unsigned kMaxScale = 31;

// Collective: each rank makes its share. Throws JobError if that cannot fit in memory.
detail::SourcePointer generate_graph(const Communicator& communicator, const GraphRecipe& recipe);

}  // namespace alhena::datasets
