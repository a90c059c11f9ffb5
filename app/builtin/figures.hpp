// Reports what a measure says of the whole graph. Both functions are collective.
#pragma once

#include "alhena/analyzer/table.hpp"
#include "alhena/app/job.hpp"

namespace alhena::app::detail {

// Prints their sentences, and puts their values in --stats.
void announce_figures(FramedJob& job, const Table& table);

// All that the toolkit of a measure with no columns prints and writes.
void report_whole_graph(FramedJob& job, std::string_view measure, const Table& table);

}  // namespace alhena::app::detail
