#include "alhena/core/io/numbering/relabel.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "alhena/core/base/error.hpp"
#include "alhena/core/io/edge_passes.hpp"
#include "alhena/core/io/label_lookup.hpp"
#include "alhena/core/io/memory_source.hpp"
#include "alhena/core/io/numbering/id_route.hpp"
#include "alhena/core/io/numbering/renumber.hpp"
#include "alhena/core/io/vertex_files.hpp"

namespace alhena::detail {
namespace {

// A graph in memory, with an even share of its labels.
struct HeldGraph {
  SourceInfo info;
  HostArray<StoredEdge> edges;
  HostArray<std::byte> data;
  VertexTable table;
};

HeldGraph hold(const Communicator& communicator, SourcePointer source) {
  HeldGraph graph;
  graph.info = source->info();
  VertexCounter counter(graph.info);
  communicator.agree([&] {
    const std::size_t bytes = graph.info.data_bytes;
    graph.edges = HostArray<StoredEdge>(source->share());
    graph.data = HostArray<std::byte>(source->share() * bytes);
    for_each_batch(*source, [&](EdgeCount first, const EdgeBatch& batch) {
      counter.see(batch);
      std::ranges::copy(batch.edges, graph.edges.begin() + first);
      std::copy_n(batch.data, batch.edges.size() * bytes, graph.data.begin() + first * bytes);
    });
  });
  graph.info.vertices = counter.total(communicator);
  const IdRange ids = own_share(communicator, *graph.info.vertices);
  communicator.agree([&] { require_memory(ids.size() * sizeof(std::string), "relabelling " + graph.info.name); });
  graph.table = source->vertex_table(ids);
  return graph;
}

SourcePointer release(const Communicator& communicator, HeldGraph graph) {
  return memory_source(communicator, std::move(graph.info), std::move(graph.edges), std::move(graph.data),
                       std::move(graph.table));
}

Renumbering renumber_texts(const Communicator& communicator, const HeldGraph& graph,
                           const std::vector<std::string>& labels) {
  return renumber(communicator, graph.info.name, std::vector<std::string_view>(labels.begin(), labels.end()));
}

// `numbering` starts with the new id of each vertex of the graph's own run.
void apply(const Communicator& communicator, HeldGraph& graph, Renumbering numbering) {
  const IdRange own = graph.table.labels.ids();
  const std::size_t largest_share = std::ranges::max(communicator.all_gather(graph.edges.size()));
  for (std::size_t first = 0; first < largest_share; first += kBatchEdges) {
    const std::span<StoredEdge> rest = std::span(graph.edges).subspan(std::min(first, graph.edges.size()));
    const std::span<StoredEdge> batch = rest.first(std::min(kBatchEdges, rest.size()));
    const IdRoute route(communicator, own, 2 * batch.size(),
                        [&](std::size_t i) { return i % 2 == 0 ? batch[i / 2].source : batch[i / 2].target; });
    const auto ids = route.fetch([&](VertexId id) { return numbering.ids[id - own.begin]; });
    parallel_for(batch.size(), [&](std::size_t i) { batch[i] = {ids[2 * i], ids[2 * i + 1]}; });
  }
  if (!graph.table.kind_names.empty()) {
    graph.info.warnings.push_back(
        fmt::format("{}: its vertices changed, so their kinds are no longer told apart", graph.info.name));
  }
  graph.info.drop_extras(Per::vertex);
  graph.table = {std::move(numbering.labels)};
}

// For each label that this rank gave, whether some other was the same.
HostArray<bool> find_repeats(const Communicator& communicator, const Renumbering& numbering) {
  const IdRange own = numbering.labels.ids();
  const IdRoute route(communicator, own, numbering.ids.size(), [&](std::size_t i) { return numbering.ids[i]; });
  std::vector<std::uint32_t> claims(own.size());
  for (const VertexId id : route.asked().items) ++claims[id - own.begin];
  return route.fetch([&](VertexId id) { return claims[id - own.begin] > 1; });
}

}  // namespace

SourcePointer add_vertices(const Communicator& communicator, SourcePointer source, const std::string& path) {
  HeldGraph graph = hold(communicator, std::move(source));
  const Labels& known = graph.table.labels;
  std::vector<std::string> listed =
      read_vertex_list(communicator, path, known, graph.info.warnings, &graph.info.account);
  const std::vector<std::optional<VertexId>> ids = find_vertices(communicator, known, listed);
  if (communicator.any(std::ranges::count(ids, std::optional<VertexId>()) > 0)) {
    std::vector<std::string> labels;
    for (VertexId id = known.ids().begin; id < known.ids().end; ++id) labels.push_back(known[id]);
    for (std::size_t i = 0; i < ids.size(); ++i) {
      if (!ids[i]) labels.push_back(std::move(listed[i]));
    }
    apply(communicator, graph, renumber_texts(communicator, graph, labels));
  }
  return release(communicator, std::move(graph));
}

SourcePointer name_vertices(const Communicator& communicator, SourcePointer source, const std::string& path) {
  HeldGraph graph = hold(communicator, std::move(source));
  const Labels& numbers = graph.table.labels;
  if (!all_labels_are_integers(communicator, numbers)) {
    throw JobError(fmt::format("--labels names numeric vertices, but those of {} have names already", graph.info.name));
  }
  std::vector<std::string> names = read_vertex_names(communicator, path, numbers, graph.info.account);
  const auto number = [&](std::size_t i) { return numbers[numbers.ids().begin + i]; };
  const auto warn = [&](std::uint64_t own_count, std::string_view what) {
    if (const std::uint64_t count = communicator.sum(own_count); count > 0) {
      graph.info.warnings.push_back(fmt::format("{}: {} of the vertices {}", path, count, what));
    }
  };
  warn(std::ranges::count(names, ""), "have no name, and keep their numbers");
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (names[i].empty()) names[i] = number(i);
  }
  // A suffix is unique, so a second round is needed only where some name already looked like another's result.
  while (true) {
    Renumbering numbering = renumber_texts(communicator, graph, names);
    if (communicator.sum(numbering.labels.ids().size()) == *graph.info.vertices) {
      apply(communicator, graph, std::move(numbering));
      return release(communicator, std::move(graph));
    }
    const HostArray<bool> repeats = find_repeats(communicator, numbering);
    warn(std::ranges::count(repeats, true), "share a name, and are labelled name#number");
    for (std::size_t i = 0; i < names.size(); ++i) {
      if (repeats[i]) names[i].append("#").append(number(i));
    }
  }
}

}  // namespace alhena::detail
