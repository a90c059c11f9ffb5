// Warnings about the logs, and about lines of the user's files that do nothing.
#pragma once

#include "preprocess/events/tally.hpp"

namespace alhena::events {

// Damage, what the logs lack, and a score's lines that fit none of their records.
void warn_of_logs(const Corpus& corpus, const Rules& rules, app::Console& console);

// Thin hours, and exclusions that matched nothing.
void warn_of_findings(const Findings& findings, const Rules& rules, app::Console& console);

}  // namespace alhena::events
