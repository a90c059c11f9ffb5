// A histogram of values that the ranks hold between them.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "alhena/app/report/page.hpp"
#include "alhena/core/graph/graph.hpp"

namespace alhena::app::detail {

struct Population {
  std::string things;  // "vertices", "developers", "components"
  std::string measure;

  // Takes this rank's ids. It gives nothing for one that is not among the things, and infinity for no value.
  std::function<std::optional<double>(VertexId)> value_of;
  bool are_distances = false;
};

// A plot and, for distances, a table of the counts. Collective.
std::vector<Section> distribution(const Graph<>& graph, const Population& population);

}  // namespace alhena::app::detail
