#include "alhena/core/io/text/text_source.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "alhena/core/base/error.hpp"
#include "alhena/core/base/parallel.hpp"
#include "alhena/core/io/edge_passes.hpp"
#include "alhena/core/io/memory_source.hpp"
#include "alhena/core/io/text/edge_numbering.hpp"
#include "alhena/core/io/text/hindsight.hpp"
#include "alhena/core/io/text/matrix.hpp"
#include "alhena/core/io/text/metis.hpp"

namespace alhena::detail {
namespace {

void add_mirror_images(EdgeChunk& chunk) {
  std::vector<StoredEdge> edges;
  std::vector<Weight> weights;
  for (std::size_t i = 0; i < chunk.edges.size(); ++i) {
    const auto [row, column] = chunk.edges[i];
    for (int image = 0; image < (row == column ? 1 : 2); ++image) {
      edges.push_back(image == 0 ? StoredEdge{row, column} : StoredEdge{column, row});
      if (chunk.weights.empty()) continue;
      weights.push_back((image == 0 ? 1 : -1) * weight_of(EdgeData::double_weight, chunk.weights.data(), i));
    }
  }
  chunk.edges = HostArray<StoredEdge>(edges);
  chunk.weights = HostArray<std::byte>(std::as_bytes(std::span(weights)));
}

// A header's counts are checked against memory before anything is read.
void check_memory(const Communicator& communicator, const std::string& path, const TextLayout& layout) {
  const std::uint64_t vertex_bytes = layout.bipartite ? 160 : 16;  // a label to sort, or else an offset and one value
  const std::uint64_t edges = std::min(layout.edges->count, std::uint64_t{1} << 56);
  communicator.agree([&] {
    require_memory(
        (*layout.vertices * vertex_bytes + edges * sizeof(StoredEdge)) / communicator.size(),
        at_line(path, layout.edges->line,
                fmt::format("a graph of {} vertices and {} entries", *layout.vertices, layout.edges->count)));
  });
}

// Every row and column of a rectangular matrix is a vertex, linked or not.
void add_both_sides(const Communicator& communicator, const TextLayout& layout, LabelDictionary& dictionary) {
  const IdRange own = own_share(communicator, *layout.vertices);
  const VertexId left = layout.left_vertices;
  communicator.agree([&] {
    Labels labels;
    for (VertexId id = own.begin; id < own.end; ++id) {
      labels.append(id < left ? fmt::format("L{}", id + 1) : fmt::format("R{}", id - left + 1));
    }
    if (own.size() % 2 == 1) labels.append(labels[0]);  // the dictionary takes pairs
    dictionary.encode(labels);
  });
}

void tell_sides_apart(VertexTable& table) {
  table.kind_names = {"left vertices", "right vertices"};
  for (VertexId id = table.labels.ids().begin; id < table.labels.ids().end; ++id) {
    table.kinds.push_back(table.labels[id].starts_with('L') ? 0 : 1);
  }
}

// The formats with an edge on each row.
SourcePointer read_edge_rows(const Communicator& communicator, TextFile& file, const TextLayout& layout,
                             FloatIds float_ids) {
  if (layout.vertices) check_memory(communicator, file.path(), layout);
  SourceInfo info{.name = file.path(),
                  .vertices = layout.vertices,
                  .directed = layout.directed,
                  .warnings = layout.warnings,
                  .account = layout.account};

  LabelDictionary dictionary;
  const auto parsed = file.parse(
      layout.body, [&](RowReader& rows) { return parse_edges(rows, layout, dictionary); }, [&] { dictionary.clear(); });
  EdgeChunks chunks;
  for (const auto& chunk : parsed) {
    auto& own = static_cast<EdgeChunk&>(*chunk);
    if (!own.edges.empty()) chunks.push_back(&own);
    info.edges += own.edges.size();
  }
  info.edges = communicator.sum(info.edges);
  report_odd_rows(communicator, parsed, layout, info);

  VertexTable table{Labels::numbered({}, 1)};
  if (layout.vertices) check_declared_counts(layout, info);
  if (layout.vertices && !layout.bipartite) {
    if (layout.skew) parallel_tasks(chunks.size(), [&](std::size_t i) { add_mirror_images(*chunks[i]); });
  } else {
    if (layout.vertices) add_both_sides(communicator, layout, dictionary);
    table.labels = number_vertices(communicator, chunks, dictionary, float_ids, info);
    info.vertices = communicator.sum(table.labels.ids().size());
  }
  if (!layout.vertices) check_declared_counts(layout, info);
  if (layout.bipartite) tell_sides_apart(table);
  doubt_first_row(communicator, chunks, layout.first_row, info);

  const bool weighted =
      layout.weight && (!layout.attribute || communicator.any(std::ranges::any_of(chunks, &EdgeChunk::has_attribute)));
  if (weighted) {
    set_weights(info, EdgeData::double_weight);
    info.weight_origin = layout.weight_origin;
    if (layout.attribute) info.account.weight_column = *layout.attribute;
  }
  std::vector<EdgePiece> pieces;
  for (EdgeChunk* chunk : chunks) {
    pieces.push_back({std::move(chunk->edges), weighted ? std::move(chunk->weights) : HostArray<std::byte>()});
  }
  return piecewise_memory_source(communicator, std::move(info), std::move(pieces), std::move(table));
}

GraphFormat tell_text_format(const TextHead& head, const ReadOptions& options) {
  if (options.format != GraphFormat::automatic) return options.format;
  if (is_matrix_market(head.text)) return GraphFormat::matrix_market;
  if (is_dimacs(head.text)) return GraphFormat::dimacs;
  if (!options.columns.empty() || options.header == false) return GraphFormat::text;
  if (!options.header && metis_likeness(head) == MetisLikeness::clear) return GraphFormat::metis;
  return is_named_matrix(head) ? GraphFormat::matrix : GraphFormat::text;
}

// These two have no signature, so an error must say how the file was taken.
SourcePointer read_vertex_rows(const Communicator& communicator, TextFile& file, const TextHead& head,
                               const ReadOptions& options, bool is_metis) {
  try {
    return is_metis ? read_metis(communicator, file, head) : read_matrix(communicator, file, head, options);
  } catch (const JobError& error) {
    if (options.format != GraphFormat::automatic) throw;
    throw JobError(fmt::format("{} (It was read as {}. If it is an edge list, give --format text)", error.what(),
                               is_metis ? "METIS" : "an adjacency matrix"),
                   error.kind());
  }
}

}  // namespace

SourcePointer read_text_graph(const Communicator& communicator, TextFile& file, const ReadOptions& options) {
  const TextHead head{file.path(), file.head(), file.size(), file.is_all_head()};
  const GraphFormat format = tell_text_format(head, options);
  if (format != GraphFormat::text && !options.columns.empty()) {
    throw JobError(fmt::format("{} is not an edge list, so --columns does not apply", file.path()));
  }
  const auto read = [&](const TextLayout& layout) {
    return read_edge_rows(communicator, file, layout,
                          options.format == GraphFormat::text ? FloatIds::as_written : FloatIds::merged);
  };
  switch (format) {
    case GraphFormat::metis:
    case GraphFormat::matrix: return read_vertex_rows(communicator, file, head, options, format == GraphFormat::metis);
    case GraphFormat::matrix_market: return read(matrix_market_layout(head, options));
    case GraphFormat::dimacs: return read(dimacs_layout(head, options));
    default: return read(edge_list_layout(head, options));
  }
}

}  // namespace alhena::detail
