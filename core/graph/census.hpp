// The loader's first pass: counts every vertex's edges, and from those counts gives each rank its chunk.
#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "alhena/core/base/memory.hpp"
#include "alhena/core/graph/partition.hpp"
#include "alhena/core/graph/weight_summary.hpp"
#include "alhena/core/io/edge_source.hpp"

namespace alhena::detail {

// The arrays cover this rank's chunk.
struct Degrees {
  HostArray<std::uint32_t> out;
  HostArray<std::uint32_t> in;   // empty in an undirected graph
  HostArray<Weight> out_weight;  // empty in a graph with no weights
};

struct Census {
  Partition partition;
  Degrees degrees;  // in id order
  WeightSummary weights;
  EdgeCount arcs = 0;
  std::uint32_t max_degree = 0;  // in or out, over the whole graph
};

struct CensusOptions {
  std::size_t batch_edges;
  bool stores_backward;  // a rank keeps its vertices' outgoing edges too, so they count towards its share
  std::span<const double> shares;
  std::function<void(double)> progress;
};

// Collective; throws JobError.
Census take_census(const Communicator& communicator, EdgeSource& source, const CensusOptions& options);

}  // namespace alhena::detail
