// What a graph file records of its making. It depends on the events and the options alone: not on the logs' paths,
// formats or duplicates, nor on how the window was asked for.
#pragma once

#include "alhena/core/io/provenance.hpp"
#include "preprocess/events/settings.hpp"

namespace alhena::events {

Provenance provenance_of(const Tally& tally, const Settings& settings, const Rules& rules);

}  // namespace alhena::events
