// One rank's part of a graph, as the loader leaves it for an engine.
#pragma once

#include <optional>
#include <vector>

#include "alhena/core/graph/census.hpp"
#include "alhena/core/graph/layouts.hpp"
#include "alhena/core/graph/mirrors.hpp"
#include "alhena/core/graph/stripes.hpp"
#include "alhena/core/graph/vertex_order.hpp"

namespace alhena::detail {

// The edges that end at this rank's vertices, for steps in one direction.
struct ShardSide {
  std::optional<StripedEdges> edges;  // until an engine lays them out; unset if they are the other side's, turned round
  Mirrors mirrors;
};

struct Shard {
  Communicator communicator;
  SourceInfo info;
  Census census;  // with its degrees in `order`
  VertexOrder order;
  VertexTable table{Labels()};
  Layouts layouts;
  Mode mode;
  Tuning tuning;
  EdgeCount stored_arcs = 0;     // that end here
  std::vector<ShardSide> sides;  // forward, and then backward if it was asked for and the graph is directed

  IdRange owned() const { return census.partition.range(communicator.rank()); }
  const HostArray<std::uint32_t>& in_degrees() const { return info.directed ? census.degrees.in : census.degrees.out; }
};

}  // namespace alhena::detail
