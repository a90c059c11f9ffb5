// Runs one toolkit on many graphs, each whole on one rank. See docs/batch.md.
#pragma once

#include "alhena/app/console.hpp"
#include "alhena/core/comm/communicator.hpp"
#include "toolkits/parts/batch/settings.hpp"

namespace alhena::app::detail {

// Collective. Throws JobError before any work if the batch cannot run, and after all of it if a graph failed.
void run_batch(const Communicator& communicator, Console& console, BatchSettings& settings);

}  // namespace alhena::app::detail
