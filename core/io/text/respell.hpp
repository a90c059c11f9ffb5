// Lets a file serve as a list of vertices, though the program that wrote it changed how some labels are spelled.
#pragma once

#include <string>
#include <vector>

#include "alhena/core/comm/communicator.hpp"
#include "alhena/core/io/labels.hpp"

namespace alhena::detail {

// Undoes a result file's backslashes or apostrophes, or the spelling of ids as floats, in all of the ranks' `texts` or
// in none, if more of them are then among the graph's `labels`. Collective.
void restore_labels(const Communicator& communicator, const Labels& labels, std::vector<std::string>& texts);

}  // namespace alhena::detail
