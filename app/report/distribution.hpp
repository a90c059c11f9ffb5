// A histogram of values that the ranks hold between them.
#pragma once

#include <functional>
#include <optional>

#include "alhena/app/report/report.hpp"

namespace alhena::app::detail {

// `value_of` takes this rank's ids. It gives nothing for one that is not among the ranking's things, and infinity for
// one that has no value. Collective.
Report::Section distribution(const Graph<>& graph, const Ranking& ranking,
                             const std::function<std::optional<double>(VertexId)>& value_of);

}  // namespace alhena::app::detail
