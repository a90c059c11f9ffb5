// --explain: the relays behind a vertex or a link, or the ties of any other party.
#pragma once

#include <string>
#include <vector>

#include "preprocess/events/settings.hpp"

namespace alhena::events {

// A sentence and a table, as lines. Collective; throws JobError for a name that has no kept event.
std::vector<std::string> explain(const Shards& shards, const Network& network, const Settings& settings,
                                 const Score& score);

}  // namespace alhena::events
