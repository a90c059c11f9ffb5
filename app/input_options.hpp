// The options that say how to read a graph file, the same in every program that reads one.
#pragma once

#include "alhena/app/options.hpp"
#include "alhena/core/io/read_options.hpp"

namespace alhena::app::detail {

// Starts a heading of its own in the help.
void declare_input_options(Options& options, ReadOptions& read);

}  // namespace alhena::app::detail
