// Examines the ranks of a job: a table of what each has, then what is wrong and how to mend it.
#pragma once

#include <string>

#include "alhena/app/console.hpp"
#include "alhena/core/comm/communicator.hpp"

namespace alhena::app::detail {

// `file`, unless empty, is an input that all ranks should see. Collective, and throws JobError if there is a problem.
void examine_cluster(const Communicator& communicator, Console& console, const std::string& file);

}  // namespace alhena::app::detail
