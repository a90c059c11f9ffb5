// A rank's part of a graph, as Gemini's callbacks expect it: every edge lies with the owners of both its ends.
#pragma once

#include <cstdint>
#include <vector>

#include "alhena/compat/edge_file.hpp"
#include "alhena/compat/lists.hpp"

namespace alhena::detail::gemini {

struct PlainSide {
  HostArray<std::uint32_t> degree;  // of every vertex, over all ranks
  NeighbourLists lists;             // of the neighbours that this rank owns
};

struct PlainGraph {
  Blocks blocks;
  EdgeCount edges = 0;
  std::vector<PlainSide> sides;  // outgoing and then incoming, or one that is both
};

// Collective; throws JobError.
PlainGraph load_plain_graph(const Communicator& communicator, const EdgeFile& file);

}  // namespace alhena::detail::gemini
