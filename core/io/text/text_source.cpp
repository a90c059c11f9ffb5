#include "alhena/core/io/text/text_source.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "alhena/core/base/error.hpp"
#include "alhena/core/base/parallel.hpp"
#include "alhena/core/io/memory_source.hpp"
#include "alhena/core/io/numbering/label_order.hpp"
#include "alhena/core/io/numbering/number_map.hpp"
#include "alhena/core/io/numbering/renumber.hpp"
#include "alhena/core/io/text/edge_parser.hpp"
#include "alhena/core/io/text/sample.hpp"

namespace alhena::detail {
namespace {

using EdgeChunks = std::vector<EdgeChunk*>;

template <class IdOf>
void translate(const EdgeChunks& chunks, const IdOf& id_of) {
  parallel_tasks(chunks.size(), [&](std::size_t i) {
    for (StoredEdge& edge : chunks[i]->edges) edge = {id_of(edge.source), id_of(edge.target)};
  });
}

// Turns the chunks' labels into vertex ids, and returns this rank's run of labels.
Labels number_vertices(const Communicator& communicator, const std::string& path, const EdgeChunks& chunks,
                       EdgeCount edges, LabelDictionary& dictionary) {
  std::uint32_t largest = 0;
  for (const EdgeChunk* chunk : chunks) largest = std::max(largest, chunk->largest);
  const bool is_sparse = NumberMap::is_too_sparse(largest, edges);
  if (communicator.any(is_sparse || std::ranges::any_of(chunks, &EdgeChunk::is_coded))) {
    communicator.agree([&] { parallel_tasks(chunks.size(), [&](std::size_t i) { chunks[i]->encode(dictionary); }); });
    Renumbering numbering = renumber(communicator, path, dictionary.labels());
    translate(chunks, [&](std::uint32_t code) { return numbering.ids[code]; });
    return std::move(numbering.labels);
  }
  EdgeCount own_edges = 0;
  for (const EdgeChunk* chunk : chunks) own_edges += chunk->edges.size();
  NumberMap numbers(largest, own_edges, chunks.size(),
                    [&](std::size_t i, auto& /*scratch*/) { return std::span<const StoredEdge>(chunks[i]->edges); });
  Renumbering numbering = renumber_sorted(communicator, path, numbers.members());
  numbers.assign(std::move(numbering.ids));
  parallel_tasks(chunks.size(), [&](std::size_t i) { numbers.translate(chunks[i]->edges); });
  return std::move(numbering.labels);
}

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
void check_memory(const Communicator& communicator, const TextFile& file, const TextLayout& layout) {
  constexpr std::uint64_t kLeastVertexBytes = 16;  // an offset into the edges, and one value
  const std::uint64_t edges = std::min(layout.edges->count, std::uint64_t{1} << 56);
  communicator.agree([&] {
    require_memory((*layout.vertices * kLeastVertexBytes + edges * sizeof(StoredEdge)) / communicator.size(),
                   fmt::format("{}, line {}: a graph of {} vertices and {} entries", file.path(),
                               layout.edges->line + 1, *layout.vertices, layout.edges->count));
  });
}

// A count in a comment is not binding: people cut such files down, and some sources count differently.
void check_declared_edges(const TextFile& file, const TextLayout& layout, EdgeCount found, SourceInfo& info) {
  const auto [declared, line] = layout.edges.value_or(Declared{found});
  if (found == declared || (found > declared && !layout.vertices)) return;
  const std::string problem = fmt::format("the header declares {} entries, but the file has {}. {}", declared, found,
                                          found < declared ? "Is it cut short?" : "Correct the header");
  if (layout.vertices) fail_at(file.path(), line, problem);
  info.warnings.push_back(fmt::format("{}, line {}: {}", file.path(), line + 1, problem));
}

// Whether the first row is "n m", or "n n m", for the graph that the other rows make.
bool are_counts(const Communicator& communicator, const SampleRow& row, const EdgeChunks& chunks, EdgeCount rows,
                VertexId vertices) {
  if (plain_count(row[1]) != rows - 1 && (row[0] != row[1] || plain_count(row[2]) != rows - 1)) return false;

  const HostArray<bool> holders = communicator.all_gather(!chunks.empty());
  const StoredEdge own_first = chunks.empty() ? StoredEdge{} : chunks[0]->edges[0];
  const StoredEdge first = communicator.all_gather(own_first)[std::ranges::find(holders, true) - holders.begin()];
  const auto is_only_in_first = [&](std::uint32_t id) {
    EdgeCount uses = 0;
    for (const EdgeChunk* chunk : chunks) {
      uses += std::ranges::count_if(chunk->edges, [id](StoredEdge e) { return e.source == id || e.target == id; });
    }
    return communicator.sum(uses) == 1;
  };
  if (is_only_in_first(first.source)) --vertices;
  if (first.target != first.source && is_only_in_first(first.target)) --vertices;
  return plain_count(row[0]) == vertices;
}

TextLayout find_layout(const TextHead& file, const ReadOptions& options) {
  const GraphFormat format = options.format == GraphFormat::automatic ? tell_text_format(file.text) : options.format;
  if (format == GraphFormat::text) return edge_list_layout(file, options);
  if (!options.columns.empty()) {
    throw JobError(fmt::format("{} is not an edge list, so --columns does not apply", file.path));
  }
  return format == GraphFormat::dimacs ? dimacs_layout(file, options) : matrix_market_layout(file, options);
}

}  // namespace

SourcePointer read_text_graph(const Communicator& communicator, TextFile& file, const ReadOptions& options) {
  const TextLayout layout = find_layout({file.path(), file.head(), file.size()}, options);
  if (layout.vertices) check_memory(communicator, file, layout);
  SourceInfo info{.name = file.path(), .directed = layout.directed, .warnings = layout.warnings};

  LabelDictionary dictionary;
  const auto parsed = file.parse(
      layout.body, [&](RowReader& rows) { return parse_edges(rows, layout, dictionary); }, [&] { dictionary.clear(); });
  EdgeChunks chunks;
  EdgeCount rows = 0;
  for (const auto& chunk : parsed) {
    auto& own = static_cast<EdgeChunk&>(*chunk);
    if (!own.edges.empty()) chunks.push_back(&own);
    rows += own.edges.size();
  }
  rows = communicator.sum(rows);
  check_declared_edges(file, layout, rows, info);

  VertexTable table{Labels::numbered({}, 1)};
  if (layout.vertices) {
    translate(chunks, [](std::uint32_t id) { return id - 1; });
    if (layout.skew) parallel_tasks(chunks.size(), [&](std::size_t i) { add_mirror_images(*chunks[i]); });
    info.vertices = layout.vertices;
  } else {
    table.labels = number_vertices(communicator, file.path(), chunks, rows, dictionary);
    info.vertices = communicator.sum(table.labels.ids().size());
  }
  if (layout.bipartite) {
    table.kind_names = {"left vertices", "right vertices"};
    for (VertexId id = table.labels.ids().begin; id < table.labels.ids().end; ++id) {
      table.kinds.push_back(table.labels.view(id).starts_with('L') ? 0 : 1);
    }
  }

  if (!layout.possible_counts.empty() &&
      are_counts(communicator, {layout.possible_counts}, chunks, rows, *info.vertices)) {
    info.warnings.push_back(
        fmt::format("{}, line {}: this was read as an edge, but equals the counts of vertices and edges. If it is "
                    "those, give --header yes",
                    file.path(), layout.body.line + 1));
  }
  if (layout.weight) {
    set_weights(info, EdgeData::double_weight);
    info.weight_origin = layout.weight_origin;
  }
  std::vector<EdgePiece> pieces;
  for (EdgeChunk* chunk : chunks) pieces.push_back({std::move(chunk->edges), std::move(chunk->weights)});
  return piecewise_memory_source(communicator, std::move(info), std::move(pieces), std::move(table));
}

}  // namespace alhena::detail
