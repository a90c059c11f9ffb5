#pragma once

#include <string>
#include <vector>

#include "alhena/core/graph/graph.hpp"

namespace alhena {

// Writes the graph with its labels and weights, in the format that the name chooses, and returns any warnings. One that
// was loaded from Alhena's own format, and not simplified or relabelled, keeps there all that its file has. Any other's
// undirected edges are written from the smaller label. Collective; throws JobError.
std::vector<std::string> save_graph(const Graph<>& graph, const std::string& path);

}  // namespace alhena
