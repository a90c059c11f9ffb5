// From a table that the measure `subgraph` gave to the graph that it cut out.
#pragma once

#include "alhena/analyzer/table.hpp"
#include "alhena/core/graph/cutout.hpp"

namespace alhena::detail {

// It can be taken once.
Cutout take_cutout(const Table& table);

}  // namespace alhena::detail
