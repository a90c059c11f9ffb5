// Files with no signature whose rows would pass for edges: matrices, METIS, adjacency lists and arrows.
#pragma once

#include "alhena/core/io/text/columns.hpp"

namespace alhena::detail {

// Throws JobError where the rows are hardly edges, and adds a warning or a suspicion to the layout where they may not
// be.
void check_lookalikes(const TextHead& file, const SampledEdges& table, TextLayout& layout);

}  // namespace alhena::detail
