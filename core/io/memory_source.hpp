// An EdgeSource over edges that the ranks hold in memory.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "alhena/core/base/memory.hpp"
#include "alhena/core/comm/communicator.hpp"
#include "alhena/core/io/basic_source.hpp"

namespace alhena::detail {

// The labels and kinds of `ids`, from a table that the ranks hold in other runs. Collective.
VertexTable deal_again(const Communicator& communicator, const VertexTable& held_table, IdRange ids);

// Collective. Each rank gives any of the edges, with info.data_bytes of `data` for each; info.edges is filled in.
// `table` holds numbered labels, whose range is ignored, or this rank's run of labels and kinds: the runs cover the
// vertices in rank order, cut anywhere, and set info.vertices. Throws JobError for an id out of range.
SourcePointer memory_source(const Communicator& communicator, SourceInfo info, HostArray<StoredEdge> edges,
                            HostArray<std::byte> data = {}, VertexTable table = {Labels::numbered({})});

// The same with a weight for each edge, kept as floats if that is exact on every rank. Sets info.data and
// info.data_bytes. Throws JobError for a weight that is not finite.
SourcePointer weighted_memory_source(const Communicator& communicator, SourceInfo info, HostArray<StoredEdge> edges,
                                     std::span<const Weight> weights, VertexTable table = {Labels::numbered({})});

struct EdgePiece {
  HostArray<StoredEdge> edges;
  HostArray<std::byte> data;
};

// A source that is spent frees its pieces as they are read for the second time.
enum class Reuse { kept, spent };

// The same for edges that threads made in pieces, which follow each other and are never joined. Their ids must be in
// range already. Data that info calls double weights is checked, and narrowed to floats if that is exact.
SourcePointer piecewise_memory_source(const Communicator& communicator, SourceInfo info, std::vector<EdgePiece> pieces,
                                      VertexTable table = {Labels::numbered({})}, Reuse reuse = Reuse::kept);

}  // namespace alhena::detail
