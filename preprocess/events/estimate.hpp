// Whether a projection will fit, which is known long before it could be made.
#pragma once

#include <cstddef>
#include <functional>

#include "preprocess/events/links.hpp"

namespace alhena::events {

// The members of the relay that a vertex makes links to.
inline std::uint32_t others(const Membership& in, bool only_later) { return in.size - 1 - (only_later ? in.self : 0); }

// Throws JobError, naming options that would fit, if any rank's links exceed its memory. `count_links` makes one
// vertex's links, and is called for a sample only. Collective.
void require_room(const Shards& shards, const RelayTable& table, const LinkSettings& settings,
                  const std::function<std::size_t(VertexId)>& count_links);

}  // namespace alhena::events
