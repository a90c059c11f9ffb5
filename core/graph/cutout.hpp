// The host's part in making a subgraph: numbering the vertices that it keeps, and making a graph of the edges that a
// device picked. Everything here that takes a shard or a communicator is collective, and throws JobError.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "alhena/core/graph/graph.hpp"
#include "alhena/core/io/memory_source.hpp"

namespace alhena::detail {

// A subgraph that is not yet loaded. Writing one takes no more than this.
struct Cutout {
  SourceInfo info;
  VertexTable table;           // for this rank's run of the new ids
  HostArray<VertexId> origin;  // of the same run: the ids that they had
  EdgePiece edges;             // grouped by source; an undirected edge leads from its smaller id
};

// This rank's vertices that stay, in id order.
struct KeptVertices {
  HostArray<std::uint32_t> indexes;
  HostArray<std::uint32_t> new_ids;
};

// Fills all of `cutout` but its edges. `is_kept` has a 0 or a 1 for each owned vertex, by id.
KeptVertices keep_vertices(const Shard& shard, std::span<const std::uint8_t> is_kept, Cutout& cutout);

// Orders each source's edges, so that a list of them is the same at any rank count. For weights, or no data.
void sort_edges(Cutout& cutout);

SourcePointer source_of(const Communicator& communicator, Cutout cutout);

struct LoadedCutout {
  std::shared_ptr<const Shard> shard;
  HostArray<VertexId> origin;  // of the vertices that this rank now owns
};

LoadedCutout load_cutout(const Communicator& communicator, Cutout cutout, const LoadOptions& options);

// The items of some vertices, end to end, from a section that has one for each vertex.
HostArray<std::byte> items_of(const Communicator& communicator, const ExtraSection& section,
                              std::span<const VertexId> ids);

}  // namespace alhena::detail
