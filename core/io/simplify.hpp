#pragma once

#include <memory>

#include "alhena/core/comm/communicator.hpp"
#include "alhena/core/io/basic_source.hpp"
#include "alhena/core/io/read_options.hpp"

namespace alhena::detail {

// The graph with no loops, and with parallel edges merged, held in memory. In an undirected graph a>b and b>a are
// parallel. Edges come sorted, from the smaller end if undirected, and weights are merged in the source's order, so the
// result is the same at any rank count. Reads `source` once, and frees it. Collective, and throws JobError.
SourcePointer simplify(const Communicator& communicator, std::unique_ptr<EdgeSource> source,
                       MergeWeights merge = MergeWeights::sum);

}  // namespace alhena::detail
