// Running the graphs. The root hands them out one at a time, to itself as well, and hears how each ended.
#pragma once

#include <span>

#include "alhena/app/console.hpp"
#include "alhena/core/base/stopwatch.hpp"
#include "alhena/core/comm/communicator.hpp"
#include "toolkits/parts/batch/dispatcher.hpp"
#include "toolkits/parts/batch/tasks.hpp"

namespace alhena::app::detail {

// For the root. The dispatcher's jobs are the `tasks`, which all end done or failed, with times by the `clock`.
void lead_batch(const Communicator& communicator, const BatchSettings& settings, std::span<Task* const> tasks,
                Dispatcher dispatcher, Ledger& ledger, Console& console, const alhena::detail::Stopwatch& clock);

// For every other rank, meanwhile.
void follow_batch(const Communicator& communicator, const BatchSettings& settings);

// Marks the task as failed, and says so.
void fail_task(Task& task, const std::string& error, Console& console);

}  // namespace alhena::app::detail
