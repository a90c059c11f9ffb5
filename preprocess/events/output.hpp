// Stage 6: the graph file. The ranks' shards follow each other in vertex order, as a table's runs must.
#pragma once

#include <optional>
#include <vector>

#include "alhena/core/io/write_edges.hpp"
#include "preprocess/events/links.hpp"

namespace alhena::events {

// What an analysis over time needs beside the ties. Only the bipartite graph has it.
struct BipartiteFacts {
  Time first;
  Time last;
  bool takes_square_root;
};

// Collective.
detail::WrittenGraph write_network(const Shards& shards, const detail::Destination& destination, const Roster& vertices,
                                   std::vector<EdgeRun> runs, Provenance provenance,
                                   const std::optional<BipartiteFacts>& bipartite);

}  // namespace alhena::events
