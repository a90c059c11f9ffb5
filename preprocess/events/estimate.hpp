// Whether a projection will fit, which is known long before it could be made.
#pragma once

#include <cstdint>

#include "preprocess/events/links.hpp"

namespace alhena::events {

// The members of the relay that a vertex makes links to.
inline std::uint32_t others(const Membership& in, bool only_later) { return in.size - 1 - (only_later ? in.self : 0); }

// Throws JobError, naming options that would fit and finish, if any rank's links exceed its memory. Warns if they fit
// but would take very long. Makes no link, and is collective.
void require_room(const Shards& shards, const RelayTable& table, const LinkSettings& settings, app::Console& console);

}  // namespace alhena::events
