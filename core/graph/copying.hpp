// The loader's second pass, for edges that came in order of source. They are the lists of outgoing edges already, so
// each is copied straight to its place.
#pragma once

#include <functional>

#include "alhena/core/graph/shard.hpp"

namespace alhena::detail {

// `progress` gets the fraction of the pass that is done. Throws JobError.
Lists copy_lists(const Shard& shard, EdgeSource& source, const std::function<void(double)>& progress);

}  // namespace alhena::detail
