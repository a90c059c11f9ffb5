// Loading from edges in any order. The first pass counts them, and the second brings each to the owner of its end.
#pragma once

#include <functional>
#include <vector>

#include "alhena/core/graph/shard.hpp"
#include "alhena/core/graph/stripes.hpp"

namespace alhena::detail {

struct FilledSide {
  StripedEdges edges;  // whose far ends are source indexes
  Mirrors mirrors;
};

// Sets the shard's census and order. Both passes are collective, and throw JobError.
void count_edges(Shard& shard, EdgeSource& source, const CensusOptions& options);

// For the end of a second pass, which must have seen what the first did. Collective; throws JobError.
void require_as_counted(const Shard& shard, bool is_as_counted);

// `progress` gets the fraction of the pass that is done.
std::vector<FilledSide> fill_sides(const Shard& shard, EdgeSource& source, IdRange sides,
                                   const std::function<void(double)>& progress = {});

}  // namespace alhena::detail
