// Version 1 of the cache packs events as today's does, but its readers took some exports wrongly.
#pragma once

#include <functional>
#include <string>

#include "preprocess/events/digest.hpp"

namespace alhena::events {

// Whether reading the log today could give no other events than `read` does from the digest's blocks. It judges by
// those and by the start of the log, and adds to the survey what version 1 lacks.
bool still_holds(Digest& digest, const std::function<std::string(const Block&)>& read);

}  // namespace alhena::events
