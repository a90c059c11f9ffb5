// Takes a batch's graphs for the periods of a series, in their order, and reads their results back.
#pragma once

#include <vector>

#include "alhena/core/io/provenance.hpp"
#include "toolkits/parts/batch/tasks.hpp"
#include "toolkits/parts/series/standings.hpp"

namespace alhena::app::detail {

// Vertices are followed by GitHub's ids where the graphs have them, and else by their labels. A graph that failed
// leaves a gap. The results are TSV, and their first value counts. Throws Error if one is not a number. Without
// `ranks_zeros`, a vertex whose value is 0 is absent.
Standings read_standings(const std::vector<Task>& tasks, bool are_distances, bool ranks_zeros, bool keeps_all);

// Nothing for a graph that failed, or is not one of Alhena's own files.
Provenance provenance_of(const Task& task);

}  // namespace alhena::app::detail
