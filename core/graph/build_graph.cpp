#include "alhena/core/graph/build_graph.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <vector>

#include "alhena/core/base/error.hpp"
#include "alhena/core/base/parallel.hpp"
#include "alhena/core/io/memory_source.hpp"
#include "alhena/core/io/simplify.hpp"

namespace alhena::detail {
namespace {

// The loader's batch, so that it need not join pieces.
constexpr std::size_t kEdgesPerPiece = Tuning{}.batch_edges;

void require_same(const Communicator& communicator, std::uint64_t value, std::string_view what) {
  const HostArray<std::uint64_t> values = communicator.all_gather(value);
  if (const auto* other = std::ranges::adjacent_find(values, std::not_equal_to{}); other != values.end()) {
    throw JobError(fmt::format("build_graph: ranks 0 and {} differ in {}, which must be the same on every rank",
                               other + 1 - values.begin(), what));
  }
}

EdgePiece copy_piece(const EdgeRecords& edges, IdRange run, std::optional<VertexId> vertices, int rank) {
  EdgePiece piece{HostArray<StoredEdge>(run.size()), HostArray<std::byte>(run.size() * edges.data_bytes)};
  const bool is_weighted = edges.kind == EdgeData::float_weight || edges.kind == EdgeData::double_weight;
  const VertexId limit = std::min(vertices.value_or(kMaxVertices), kMaxVertices);
  for (std::size_t i = 0; i < run.size(); ++i) {
    const std::size_t offset = (run.begin + i) * edges.stride;
    const auto edge = load<Edge<>>(edges.ends + offset);
    const auto refuse = [&](const std::string& fault) {
      return Error(fmt::format("build_graph: edge {} of rank {}, {}>{}, has {}", run.begin + i, rank, edge.source,
                               edge.target, fault));
    };
    if (const VertexId id = std::max(edge.source, edge.target); id >= limit) {
      throw refuse(fmt::format("id {}, but ids must be below {}. Number the vertices from 0", id, limit));
    }
    piece.edges[i] = {static_cast<std::uint32_t>(edge.source), static_cast<std::uint32_t>(edge.target)};
    if (edges.data_bytes > 0) std::memcpy(&piece.data[i * edges.data_bytes], edges.data + offset, edges.data_bytes);
    if (const Weight weight = is_weighted ? weight_of(edges.kind, piece.data.data(), i) : 1; !std::isfinite(weight)) {
      throw refuse(fmt::format("weight {}. Weights must be finite", weight));
    }
  }
  return piece;
}

}  // namespace

std::unique_ptr<Shard> build_shard(const Communicator& communicator, const EdgeRecords& edges,
                                   const BuildOptions& building, const LoadOptions& options) {
  require_same(communicator, edges.data_bytes * 4 + static_cast<std::size_t>(edges.kind), "the type of edge data");
  require_same(communicator, building.vertices.value_or(~VertexId{0}), "`vertices`");
  require_same(communicator, building.directed ? 1 : 0, "`directed`");
  require_same(communicator, building.simplify ? 1 + static_cast<int>(building.merge) : 0, "`simplify` or `merge`");

  std::vector<EdgePiece> pieces(divide_up(edges.count, kEdgesPerPiece));
  communicator.agree([&] {
    parallel_tasks(pieces.size(), [&](std::size_t i) {
      const IdRange run{i * kEdgesPerPiece, std::min(edges.count, (i + 1) * kEdgesPerPiece)};
      pieces[i] = copy_piece(edges, run, building.vertices, communicator.rank());
    });
  });
  const SourceInfo info{.name = "the list of edges",
                        .vertices = building.vertices,
                        .directed = building.directed,
                        .data = edges.kind,
                        .data_bytes = edges.data_bytes};
  SourcePointer source = piecewise_memory_source(communicator, info, std::move(pieces));
  if (building.simplify) source = simplify(communicator, std::move(source), building.merge);
  source->amend().simplified = building.simplify;
  return load_shard(communicator, *source, options);
}

}  // namespace alhena::detail
