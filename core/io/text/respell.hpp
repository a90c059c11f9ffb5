// Lets a result file serve as a list of vertices, though it changes some labels to keep them safe.
#pragma once

#include <string>
#include <vector>

#include "alhena/core/comm/communicator.hpp"
#include "alhena/core/io/labels.hpp"

namespace alhena::detail {

// Undoes TSV's backslashes or CSV's apostrophes, in all of the ranks' `texts` or in none, if more of them are then
// among the graph's `labels`. Collective.
void restore_labels(const Communicator& communicator, const Labels& labels, std::vector<std::string>& texts);

}  // namespace alhena::detail
