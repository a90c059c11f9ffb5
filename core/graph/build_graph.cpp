#include "alhena/core/graph/build_graph.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <vector>

#include "alhena/core/base/parallel.hpp"
#include "alhena/core/graph/column_checks.hpp"
#include "alhena/core/graph/column_source.hpp"
#include "alhena/core/io/memory_source.hpp"
#include "alhena/core/io/simplify.hpp"

namespace alhena {
namespace detail {
namespace {

// The loader's batch, so that it need not join pieces.
constexpr std::size_t kEdgesPerPiece = Tuning{}.batch_edges;

void require_same(const Communicator& communicator, std::uint64_t value, std::string_view what) {
  const HostArray<std::uint64_t> values = communicator.all_gather(value);
  if (const auto* other = std::ranges::adjacent_find(values, std::not_equal_to{}); other != values.end()) {
    refuse_to_build<JobError>(fmt::format("ranks 0 and {} differ in {}, which must be the same on every rank",
                                          other + 1 - values.begin(), what));
  }
}

enum class Form { edges, id_columns, label_columns, compressed_rows };

void check_call(const Communicator& communicator, Form form, const BuildOptions& building) {
  require_same(communicator, static_cast<std::uint64_t>(form), "the form of the edges");
  require_same(communicator, building.vertices.value_or(~VertexId{0}), "`vertices`");
  require_same(communicator, building.directed ? 1 : 0, "`directed`");
  require_same(communicator, building.simplify ? 1 + static_cast<int>(building.merge) : 0, "`simplify` or `merge`");
  if (building.vertices > kMaxVertices) {
    refuse_to_build<JobError>(fmt::format("`vertices` is {}, and the limit is {}", *building.vertices, kMaxVertices));
  }
}

auto load_built(const Communicator& communicator, SourcePointer source, const BuildOptions& building,
                const LoadOptions& options) {
  source->amend().directed = building.directed;
  if (building.simplify) source = simplify(communicator, std::move(source), building.merge);
  source->amend().simplified = building.simplify;
  return load_shard(communicator, *source, options);
}

template <class Columns>
Graph<> build_from(const Communicator& communicator, Form form, const Columns& columns, const BuildOptions& building,
                   const LoadOptions& options) {
  check_call(communicator, form, building);
  return Graph<>(load_built(communicator, column_source(communicator, columns, building.vertices), building, options));
}

EdgePiece copy_piece(const EdgeRecords& edges, IdRange run, std::optional<VertexId> vertices, int rank) {
  EdgePiece piece{HostArray<StoredEdge>(run.size()), HostArray<std::byte>(run.size() * edges.data_bytes)};
  const bool is_weighted = edges.kind == EdgeData::float_weight || edges.kind == EdgeData::double_weight;
  const VertexId limit = vertices.value_or(kMaxVertices);
  for (std::size_t i = 0; i < run.size(); ++i) {
    const std::size_t offset = (run.begin + i) * edges.stride;
    const auto edge = load<Edge<>>(edges.ends + offset);
    const auto refuse = [&](const std::string& fault) {
      refuse_to_build(
          fmt::format("edge {} of rank {}, {}>{}, has {}", run.begin + i, rank, edge.source, edge.target, fault));
    };
    if (const VertexId id = std::max(edge.source, edge.target); id >= limit) {
      refuse(fmt::format("id {}, but ids must be below {}. Number the vertices from 0", id, limit));
    }
    piece.edges[i] = {static_cast<std::uint32_t>(edge.source), static_cast<std::uint32_t>(edge.target)};
    if (edges.data_bytes > 0) std::memcpy(&piece.data[i * edges.data_bytes], edges.data + offset, edges.data_bytes);
    if (const Weight weight = is_weighted ? weight_of(edges.kind, piece.data.data(), i) : 1; !std::isfinite(weight)) {
      refuse(fmt::format("weight {}. Weights must be finite", weight));
    }
  }
  return piece;
}

}  // namespace

std::shared_ptr<const Shard> build_shard(const Communicator& communicator, const EdgeRecords& edges,
                                         const BuildOptions& building, const LoadOptions& options) {
  check_call(communicator, Form::edges, building);
  require_same(communicator, edges.data_bytes * 4 + static_cast<std::size_t>(edges.kind), "the type of edge data");

  std::vector<EdgePiece> pieces(divide_up(edges.count, kEdgesPerPiece));
  communicator.agree([&] {
    parallel_tasks(pieces.size(), [&](std::size_t i) {
      const IdRange run{i * kEdgesPerPiece, std::min(edges.count, (i + 1) * kEdgesPerPiece)};
      pieces[i] = copy_piece(edges, run, building.vertices, communicator.rank());
    });
  });
  const SourceInfo info{
      .name = "the list of edges", .vertices = building.vertices, .data = edges.kind, .data_bytes = edges.data_bytes};
  return load_built(communicator, piecewise_memory_source(communicator, info, std::move(pieces)), building, options);
}

}  // namespace detail

Graph<> build_graph(const Communicator& communicator, const IdColumns& edges, const BuildOptions& building,
                    const LoadOptions& options) {
  return detail::build_from(communicator, detail::Form::id_columns, edges, building, options);
}

Graph<> build_graph(const Communicator& communicator, const LabelColumns& edges, const BuildOptions& building,
                    const LoadOptions& options) {
  return detail::build_from(communicator, detail::Form::label_columns, edges, building, options);
}

Graph<> build_graph(const Communicator& communicator, const CompressedRows& rows, const BuildOptions& building,
                    const LoadOptions& options) {
  return detail::build_from(communicator, detail::Form::compressed_rows, rows, building, options);
}

}  // namespace alhena
