// One rank's part of a graph. Once it is loaded, nothing changes but which layouts its sides hold.
#pragma once

#include <cstddef>
#include <memory>

#include "alhena/core/graph/census.hpp"
#include "alhena/core/graph/layouts.hpp"
#include "alhena/core/graph/sides.hpp"
#include "alhena/core/graph/vertex_order.hpp"

namespace alhena::detail {

struct Shard {
  Communicator communicator;
  SourceInfo info;                           // with no extras for edges, which are now in another order
  std::shared_ptr<const AlhenaReader> file;  // if the graph is that of one of Alhena's own files
  Census census;                             // with its degrees in `order`
  VertexOrder order;
  VertexTable table{Labels()};
  Layouts layouts;       // what it was loaded for
  bool is_lazy = false;  // no layouts were named, so an engine builds none before a step needs it
  Mode mode = Mode::automatic;
  Tuning tuning;
  EdgeCount stored_arcs = 0;  // that end here
  Sides sides{*this};

  IdRange owned() const { return census.partition.range(communicator.rank()); }
  const HostArray<std::uint32_t>& in_degrees() const { return info.directed ? census.degrees.in : census.degrees.out; }

  // The side whose lists hold each vertex's outgoing edges, and the lengths of a side's lists.
  std::size_t out_side() const { return info.directed ? 1 : 0; }
  const HostArray<std::uint32_t>& degrees(std::size_t side) const {
    return side == 0 ? in_degrees() : census.degrees.out;
  }
};

// The id of each of a side's sources: the owned vertices, and then the mirrors. Collective.
HostArray<std::uint32_t> source_ids(const Shard& shard, std::size_t side);

}  // namespace alhena::detail
