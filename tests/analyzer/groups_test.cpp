// Sums by key and contraction against plain loops over the edges.
#include <cmath>
#include <map>
#include <set>

#include "alhena/core/engine/contraction.hpp"
#include "alhena/core/engine/keyed_step.hpp"
#include "alhena/core/graph/build_graph.hpp"
#include "alhena/core/graph/graph_edges.hpp"
#include "alhena/core/io/basic_source.hpp"
#include "tests/analyzer/own_engine.hpp"
#include "tests/support/files.hpp"

namespace alhena::test {
namespace {

using testing::ElementsAre;

std::uint32_t group_of(VertexId id, VertexId vertices) { return static_cast<std::uint32_t>((id * id + 3) % vertices); }
std::int64_t eighths(Weight weight) { return static_cast<std::int64_t>(8 * weight); }

// Changes with any key, sum or fact, and not with their order.
std::uint64_t digest(std::uint64_t key, std::int64_t sum, std::uint64_t fact) {
  return (key * 1000003 + sum + 1) * (key + 7 * fact + 11) * 0x9e3779b97f4a7c15 >> 8;
}

struct DigestSums {
  using Message = std::int64_t;
  IdView id;
  VertexId vertices;
  View<std::uint64_t> result;

  std::uint32_t key(Vertex source) const { return group_of(id[source], vertices); }
  static Message message_on(Weight weight) { return eighths(weight); }
  std::uint64_t about(Vertex named) const { return 5 * id[named]; }

  template <class Sums, class Team>
  void slot(Vertex target, const Sums& sums, Team team) const {
    std::uint64_t all = 0;
    for (std::size_t i = team.member(); i < sums.size(); i += team.size())
      all += digest(sums.key(i), sums.sum(i), sums.about(i));
    all = team.combine(all, Sum{});
    if (team.member() == 0) result[target] = all + 3 * sums.loops() + sums.key(0);
  }
};

struct IsTarget {
  IdView id;
  bool operator()(Vertex vertex) const { return id[vertex] % 4 != 1; }
};

std::vector<std::uint64_t> expected_digests(const TestGraph& graph, Direction direction) {
  std::vector<std::map<std::uint32_t, std::int64_t>> sums(graph.vertices);
  std::vector<std::uint64_t> digests(graph.vertices);
  const auto arrive = [&](VertexId from, VertexId to, Weight weight) {
    if (from == to) digests[to] += 3 * eighths(weight);
    if (from != to) sums[to][group_of(from, graph.vertices)] += eighths(weight);
  };
  for (const TestEdge& arc : graph.arcs()) {
    if (!graph.directed || direction != Direction::backward) arrive(arc.source, arc.target, arc.weight);
    if (graph.directed && direction != Direction::forward) arrive(arc.target, arc.source, arc.weight);
  }
  for (VertexId id = 0; id < graph.vertices; ++id) {
    digests[id] += sums[id].emplace(group_of(id, graph.vertices), 0).first->first;
    for (const auto& [key, sum] : sums[id]) digests[id] += digest(key, sum, 5 * VertexId{key});
    if (id % 4 == 1) digests[id] = 0;
  }
  return digests;
}

TEST(SumByKey, GivesEachTargetItsKeysWithTheirSumsAndFacts) {
  for (const TestGraph& graph : sample_graphs()) {
    on_own_device(load(graph, {.push = true}, {}), [&](auto& engine) {
      const auto targets = engine.select(IsTarget{engine.ids()}, engine.all_vertices());
      for (const Direction direction : {Direction::forward, Direction::backward, Direction::both}) {
        auto result = engine.vertex_array(std::uint64_t{0});
        sum_by_key(engine, DigestSums{engine.ids(), graph.vertices, result.view()}, targets, direction);
        EXPECT_EQ(all_values(world(), engine.to_host(result)), expected_digests(graph, direction)) << graph;
      }
    });
  }
}

using WeightsByEnds = std::map<std::pair<VertexId, VertexId>, Weight>;

// Between the ids that named the groups.
WeightsByEnds weights_of(const Contraction& made) {
  const std::vector<VertexId> origin = all_values(world(), made.origin);
  const detail::SourcePointer source = detail::edges_of(shard_of(made.graph));
  const detail::EdgeBatch batch = source->read(0, source->share());
  HostArray<TestEdge> own(batch.edges.size());
  for (std::size_t i = 0; i < own.size(); ++i) {
    own[i] = {origin.at(batch.edges[i].source), origin.at(batch.edges[i].target),
              detail::weight_of(source->info().data, batch.data, i)};
  }
  WeightsByEnds weights;
  for (TestEdge edge : all_values(world(), VertexValues<TestEdge>{{}, std::move(own)})) {
    if (!made.graph.is_directed() && edge.source > edge.target) std::swap(edge.source, edge.target);
    EXPECT_TRUE(weights.emplace(std::pair(edge.source, edge.target), edge.weight).second);
  }
  return weights;
}

VertexValues<VertexId> groups_of(const Graph<>& graph) {
  VertexValues<VertexId> groups{graph.owned(), HostArray<VertexId>(graph.owned().size())};
  for (VertexId id = groups.ids.begin; id < groups.ids.end; ++id) groups[id] = group_of(id, graph.vertices());
  return groups;
}

TEST(Contract, SumsTheEdgesBetweenGroupsAndKeepsThoseWithinAsLoops) {
  constexpr Weight kUnit = 0x1p-20;
  for (const TestGraph& graph : sample_graphs()) {
    for (const bool directed : {true, false}) {
      const Graph<> loaded = load(graph, Layouts::all(), {});
      const Contraction made = contract(loaded, groups_of(loaded), {.directed = directed, .weight_unit = kUnit});
      WeightsByEnds expected;
      for (const TestEdge& edge : graph.edges) {
        std::pair<VertexId, VertexId> ends{group_of(edge.source, graph.vertices),
                                           group_of(edge.target, graph.vertices)};
        if (!(directed && graph.directed) && ends.first > ends.second) std::swap(ends.first, ends.second);
        expected[ends] += graph.weighted ? std::round(edge.weight / kUnit) * kUnit : 1;
      }
      EXPECT_EQ(weights_of(made), expected) << graph;
      EXPECT_EQ(made.graph.edges(), expected.size());
      EXPECT_EQ(made.graph.is_directed(), directed && graph.directed);

      const std::vector<VertexId> names = all_values(world(), groups_of(loaded));
      EXPECT_EQ(all_values(world(), look_up(world(), made.origin, made.vertex_of)), names);
      EXPECT_EQ(made.graph.vertices(), std::set(names.begin(), names.end()).size());
      for (VertexId id = made.origin.ids.begin; id < made.origin.ids.end; ++id)
        EXPECT_EQ(made.graph.labels()[id], std::to_string(made.origin[id]));
    }
  }
}

TEST(Contract, KeepsEveryEdgeOfRowsSoLongThatTheirMemoryIsGivenUpInParts) {
  constexpr VertexId kVertices = 50'000;
  const auto pair_of = [](VertexId id) { return id / 2 * 2; };
  std::vector<Edge<>> edges;
  WeightsByEnds expected;
  for (VertexId i = 0; i < 16 * kVertices; ++i) {
    const Edge<> edge{i % 7 == 0 ? i % 1000 : i / 16, i * i % 49'999};
    if (world().rank() == 0) edges.push_back(edge);
    expected[std::minmax({pair_of(edge.source), pair_of(edge.target)})] += 1;
  }
  const Graph<> graph = build_graph(world(), edges, {.vertices = kVertices});
  VertexValues<VertexId> groups{graph.owned(), HostArray<VertexId>(graph.owned().size())};
  for (VertexId id = groups.ids.begin; id < groups.ids.end; ++id) groups[id] = pair_of(id);
  EXPECT_GT(expected.size(), 500'000);
  EXPECT_TRUE(weights_of(contract(graph, groups, {.directed = false})) == expected);
}

TEST(Contract, GivesAGraphThatCanBeSavedWithItsLabelsInTheirOwnOrder) {
  const Scratch scratch;
  const Graph<> graph = load_graph(world(), scratch.write("g.txt", "from to\n9 x\nx 10\n9 10\n"));  // 10, 9, x
  VertexValues<VertexId> groups{graph.owned(), HostArray<VertexId>(graph.owned().size())};
  for (VertexId id = groups.ids.begin; id < groups.ids.end; ++id) groups[id] = std::min<VertexId>(id, 1);
  const Contraction made = contract(graph, groups, {.directed = false});
  EXPECT_THAT(all_values(world(), made.origin), ElementsAre(1, 0));
  Analyzer(made.graph).save(scratch.path("small.dat"));
  Analyzer saved(world(), scratch.path("small.dat"));
  EXPECT_THAT(whole<double>(saved.run("sssp", {{"source", 10}}), "sssp"), ElementsAre(2, 0));

  for (VertexId& name : groups.values) name = 3;
  EXPECT_THAT([&] { contract(graph, groups); }, fails_with(ErrorKind::argument, "vertex 3 is not among"));
}

}  // namespace
}  // namespace alhena::test
