// Makes the graph that core/engine/contraction.hpp promises.
#pragma once

#include <memory>
#include <span>

#include "alhena/core/graph/graph.hpp"

namespace alhena {

struct ContractOptions {
  bool directed = true;  // false ignores the direction of a directed graph
  bool labels = true;    // false numbers the new vertices from 0, which is quicker

  // If above 0, each weight is first rounded to a multiple of this, halves upward. With a power of two, sums below 2^53
  // of these units are exact, and so the same at any number of ranks.
  Weight weight_unit = 0;
};

namespace detail {

struct Contracted {
  std::shared_ptr<const Shard> shard;
  HostArray<VertexId> vertex_of;  // for each of the old shard's vertices, in id order
  HostArray<VertexId> origin;     // for each of the new one's
};

// `groups` has an id for each of the shard's vertices, in id order. Collective; throws JobError.
Contracted contract_shard(const Shard& shard, std::span<const VertexId> groups, const ContractOptions& contracting,
                          const LoadOptions& loading);

}  // namespace detail
}  // namespace alhena
