#include "alhena/core/graph/write_graph.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "alhena/core/graph/graph_edges.hpp"
#include "alhena/core/io/binary/alhena_file.hpp"
#include "alhena/core/io/edge_passes.hpp"
#include "alhena/core/io/memory_source.hpp"

namespace alhena::detail {
namespace {

// Version 1 does not say what a section has an item for, and one for edges would no longer line up with them.
bool may_follow_the_edges(const EdgeSource& source, const ExtraSection& extra) {
  const auto file = source.file();
  return file && file->version() == 1 && extra.per == Per::graph && !extra.name.starts_with("github.") &&
         file->size(extra.name) > 0 && source.info().edges > 1 && file->size(extra.name) % source.info().edges == 0;
}

}  // namespace

WrittenGraph write_graph(const Communicator& communicator, const Destination& destination, EdgeSource& source) {
  if (destination.format != OutputFormat::alhena) return write_edges(communicator, destination, source);
  WrittenGraph written{write_alhena(communicator, destination.path, source), source.info().edges};
  for (const std::string& name : source.info().left_out) {
    written.warnings.push_back(
        fmt::format("the section '{}' was left out, as the options changed what it describes", name));
  }
  for (const ExtraSection& extra : source.info().extras) {
    if (!may_follow_the_edges(source, extra)) continue;
    written.warnings.push_back(fmt::format(
        "the unknown section '{}' was copied as it is, but the edges are now in another order", extra.name));
  }
  return written;
}

// A rank has the directed edges that end at its vertices, or the undirected ones that start there.
SourcePointer sorted_edges_of(const Shard& shard) {
  const SourcePointer source = edges_of(shard);
  const SourceInfo& info = source->info();
  HostArray<StoredEdge> edges;
  std::vector<Weight> weights;
  shard.communicator.agree([&] {
    std::vector<std::pair<StoredEdge, Weight>> rows;
    rows.reserve(source->share());
    for_each_batch(*source, [&](EdgeCount, const EdgeBatch& batch) {
      for (std::size_t i = 0; i < batch.edges.size(); ++i) {
        rows.emplace_back(batch.edges[i], weight_of(info.data, batch.data, i));
      }
    });
    std::ranges::sort(rows, {}, [&](const auto& row) {
      return std::tuple(info.directed ? row.first.target : 0, row.first.source, row.first.target, row.second);
    });
    edges = HostArray<StoredEdge>(rows.size());
    for (std::size_t i = 0; i < rows.size(); ++i) {
      edges[i] = rows[i].first;
      if (info.data != EdgeData::none) weights.push_back(rows[i].second);
    }
  });
  if (info.data == EdgeData::none) return memory_source(shard.communicator, info, std::move(edges), {}, shard.table);
  return weighted_memory_source(shard.communicator, info, std::move(edges), weights, shard.table);
}

}  // namespace alhena::detail
