#pragma once

#include "alhena/core/graph/shard.hpp"

namespace alhena::detail {

// Sets the shard's census, but for the weights, and its order, from the degrees in its file of lists. Neither offsets
// nor the order are stored, so they cannot disagree with those. Collective; throws JobError.
void read_census(Shard& shard, const CensusOptions& options);

}  // namespace alhena::detail
