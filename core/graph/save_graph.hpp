#pragma once

#include <string>

#include "alhena/core/graph/graph.hpp"

namespace alhena {

// Writes the graph in Alhena's format, with its labels and weights. One that was loaded from such a file, and not
// simplified or relabelled, keeps all that the file has. Any other's undirected edges are written from the smaller
// label. Collective; throws JobError.
void save_graph(const Graph<>& graph, const std::string& path);

}  // namespace alhena
