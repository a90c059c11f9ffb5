// The loader's first pass: counts every vertex's edges, and from those counts gives each rank its chunk.
#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "alhena/core/base/combiners.hpp"
#include "alhena/core/base/memory.hpp"
#include "alhena/core/graph/partition.hpp"
#include "alhena/core/graph/weight_summary.hpp"
#include "alhena/core/io/edge_source.hpp"

namespace alhena::detail {

// The least that a loaded vertex takes: its degrees, its order both ways, one value and one message.
inline constexpr std::uint64_t kBytesPerVertex = 32;

// The arrays cover this rank's chunk.
struct Degrees {
  HostArray<std::uint32_t> out;
  HostArray<std::uint32_t> in;   // empty in an undirected graph
  HostArray<Weight> out_weight;  // empty in a graph with no weights
};

struct WeightTotals {
  Weight least = Min::identity<Weight>();
  Weight greatest = Max::identity<Weight>();
  Weight sum = 0;

  WeightTotals operator+(const WeightTotals& other) const {
    return {Min{}(least, other.least), Max{}(greatest, other.greatest), sum + other.sum};
  }
  WeightSummary summary(EdgeCount arcs) const {
    return arcs > 0 ? WeightSummary{least, greatest, sum / static_cast<double>(arcs)} : WeightSummary{};
  }
};

struct Census {
  Partition partition;
  Degrees degrees;  // in id order
  WeightSummary weights;
  EdgeCount arcs = 0;
  std::uint32_t max_degree = 0;  // in or out, over the whole graph
  bool came_by_source = false;   // a lone rank met a directed graph's edges in order of source, as many files have them
};

struct CensusOptions {
  std::size_t batch_edges;
  bool stores_backward;  // a rank keeps its vertices' outgoing edges too, so they count towards its share
  std::span<const double> shares;
  std::function<void(double)> progress;
  const Partition* partition = nullptr;  // in place of a balanced one
};

// What the first i vertices cost the rank that owns them, for each i up to `vertices`.
HostArray<std::uint64_t> costs_before(const Degrees& degrees, std::size_t vertices, bool stores_backward);

// In or out, over all ranks. Collective.
std::uint32_t max_degree(const Communicator& communicator, const Degrees& degrees);

// Collective; throws JobError.
Census take_census(const Communicator& communicator, EdgeSource& source, const CensusOptions& options);

}  // namespace alhena::detail
