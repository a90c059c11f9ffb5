#include "tests/engine/graphs.hpp"

#include <algorithm>
#include <cstdlib>
#include <random>
#include <set>
#include <string_view>

#include "alhena/core/base/error.hpp"
#include "alhena/core/cpu/backend.hpp"
#include "alhena/core/engine/engine.hpp"
#include "alhena/core/graph/write_graph.hpp"
#include "alhena/core/io/memory_source.hpp"
#include "tests/support/files.hpp"
#include "tests/support/world.hpp"

namespace alhena::test {
namespace {

std::string_view device_name() {
  const char* const name = std::getenv("ALHENA_TEST_DEVICE");
  return name != nullptr ? name : "gpu";
}

std::span<const TestEdge> my_share(const TestGraph& graph) {
  const IdRange share = detail::even_share(graph.edges.size(), world().rank(), world().size());
  return std::span(graph.edges).subspan(share.begin, share.size());
}

template <class T, class Function>
HostArray<T> for_my_share(const TestGraph& graph, Function function) {
  HostArray<T> items(my_share(graph).size());
  std::ranges::transform(my_share(graph), items.begin(), function);
  return items;
}

HostArray<detail::StoredEdge> my_edges(const TestGraph& graph) {
  return for_my_share<detail::StoredEdge>(graph, [](const TestEdge& edge) {
    return detail::StoredEdge{static_cast<std::uint32_t>(edge.source), static_cast<std::uint32_t>(edge.target)};
  });
}

detail::SourceInfo info_of(const TestGraph& graph) {
  return {.name = "test", .vertices = graph.vertices, .directed = graph.directed};
}

std::shared_ptr<const detail::Shard> load_source(detail::EdgeSource& source, Layouts layouts, const RunSetup& setup) {
  LoadOptions options{.layouts = setup.layouts.value_or(layouts), .mode = setup.mode, .shares = setup.shares};
  if (setup.small_pieces)
    options.tuning = {.batch_edges = 211,
                      .stripe_vertices = 64,
                      .tile_sources = 64,
                      .marked_hubs = 9,
                      .least_sources_per_lane = 1,
                      .least_binned_messages = 97,
                      .least_staged_sources = 0};
  if (setup.patches) options.tuning.patch_budget = *setup.patches ? 1000000 : 0;
  options.tuning.vector_bits = setup.vector_bits;
  options.tuning.paths = setup.paths;
  card();
  if (!setup.is_stored || source.info().data == detail::EdgeData::custom)
    return detail::load_shard(world(), source, options);
  const Scratch scratch;
  detail::write_alhena(world(), scratch.path("graph"), source);
  const auto stored = detail::open_to_load(world(), scratch.path("graph"));
  static_cast<detail::BasicSource&>(*stored).amend().simplified = source.info().simplified;
  return detail::load_shard(world(), *stored, options);
}

TestGraph simplify(const TestGraph& graph) {
  std::set<std::pair<VertexId, VertexId>> links;
  for (const TestEdge& edge : graph.edges) {
    if (edge.source != edge.target) links.insert(std::minmax(edge.source, edge.target));
  }
  TestGraph simple{.vertices = graph.vertices, .directed = false};
  for (const auto& [source, target] : links) simple.edges.push_back({source, target});
  return simple;
}

}  // namespace

std::vector<TestEdge> TestGraph::arcs() const {
  std::vector<TestEdge> all;
  for (const TestEdge& edge : edges) {
    all.push_back({edge.source, edge.target, weighted ? edge.weight : 1});
    if (!directed && edge.source != edge.target) all.push_back({edge.target, edge.source, all.back().weight});
  }
  return all;
}

std::ostream& operator<<(std::ostream& stream, const TestGraph& graph) {
  stream << graph.vertices << " vertices, " << graph.edges.size() << (graph.directed ? " directed" : " undirected")
         << " edges";
  for (const TestEdge& edge : std::span(graph.edges).first(std::min<std::size_t>(graph.edges.size(), 40))) {
    stream << ' ' << edge.source << '>' << edge.target;
    if (graph.weighted) stream << ':' << edge.weight;
  }
  return stream;
}

std::ostream& operator<<(std::ostream& stream, const RunSetup& setup) {
  return stream << "mode " << static_cast<int>(setup.mode) << ", small pieces " << setup.small_pieces << ", streams "
                << setup.streams_edges << ", shares " << setup.shares.size() << ", patches "
                << setup.patches.value_or(false) << ", vector bits " << setup.vector_bits << ", stored "
                << setup.is_stored << ", other layouts " << setup.layouts.has_value() << ", shared "
                << setup.earlier_layouts.has_value();
}

TestGraph random_graph(std::uint64_t seed, VertexId vertices, std::size_t edges) {
  std::mt19937_64 random(seed);
  const auto below = [&](std::uint64_t end) { return random() % end; };
  const std::uint64_t shape = below(4);
  const std::uint64_t weights = below(3);
  TestGraph graph{.vertices = vertices, .directed = below(3) > 0, .weighted = weights > 0};
  const auto skewed = [&] { return below(below(below(vertices) + 1) + 1) * 7919 % vertices; };
  for (std::size_t i = 0; vertices > 0 && i < (shape == 3 ? std::min<std::size_t>(edges, vertices / 2) : edges); ++i) {
    const VertexId source = shape == 1 ? skewed() : below(vertices);
    const VertexId target = shape == 1   ? skewed()
                            : shape == 2 ? (source + below(4 + vertices / 20)) % vertices
                                         : below(vertices);
    graph.edges.push_back({source, target, static_cast<double>(below(40)) / (weights == 2 ? 7 : 4)});
  }
  return graph;
}

TestGraph path(VertexId vertices) {
  TestGraph graph{.vertices = vertices};
  for (VertexId id = 1; id < vertices; ++id) graph.edges.push_back({id - 1, id});
  return graph;
}

Graph<> load(const TestGraph& given, Layouts layouts, const RunSetup& setup, bool simplified) {
  const TestGraph graph = simplified ? simplify(given) : given;
  const HostArray<Weight> weights = for_my_share<Weight>(graph, [](const TestEdge& edge) { return edge.weight; });
  const auto source = graph.weighted ? detail::weighted_memory_source(world(), info_of(graph), my_edges(graph), weights)
                                     : detail::memory_source(world(), info_of(graph), my_edges(graph));
  source->amend().simplified = simplified;
  Graph<> loaded(load_source(*source, layouts, setup));
  if (setup.earlier_layouts) Engine<Cpu>(loaded).prepare(*setup.earlier_layouts);
  return loaded;
}

// The same both ways, as an undirected edge's data is.
Toll toll_of(const TestEdge& edge) {
  return {static_cast<std::int32_t>((edge.source + edge.target) % 11),
          static_cast<std::int32_t>(edge.source * edge.target % 3 + 1), 0};
}

Graph<Toll> load_with_tolls(const TestGraph& graph, const RunSetup& setup) {
  detail::SourceInfo info = info_of(graph);
  info.data = detail::EdgeData::custom;
  info.data_bytes = sizeof(Toll);
  const HostArray<Toll> tolls = for_my_share<Toll>(graph, toll_of);
  const auto source =
      detail::memory_source(world(), info, my_edges(graph), HostArray<std::byte>(std::as_bytes(std::span(tolls))));
  return Graph<Toll>(load_source(*source, Layouts::all(), setup));
}

bool uses_gpu() { return every_rank_uses_gpu() || (any_rank_uses_gpu() && world().rank() % 2 == 0); }
bool any_rank_uses_gpu() { return device_name() != "cpu"; }
bool every_rank_uses_gpu() { return device_name() == "gpu"; }

const std::optional<Card>& card() {
  static const CardChoice choice = choose_card(world(), uses_gpu() ? CardDemand::own_or_shared : CardDemand::none);
  if (uses_gpu() && !choice.card) throw Error(choice.reason);
  return choice.card;
}

GpuOptions gpu_options(const detail::Shard& shard, const RunSetup& setup) {
  GpuOptions options{.card = card()};
  if (setup.small_pieces)
    options.tuning = {.block_threads = 64, .threads_per_processor = 64, .slab_sources = 90, .piece_edges = 600};
  if (setup.streams_edges) options.memory_limit = detail::gpu_vertex_bytes(shard, options) + 2000;
  return options;
}

}  // namespace alhena::test
