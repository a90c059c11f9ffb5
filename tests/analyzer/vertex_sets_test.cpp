// Frontiers as sets, and shared neighbours, against std::set.
#include "tests/analyzer/vertex_sets.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "tests/analyzer/results.hpp"
#include "tests/engine/reference.hpp"

namespace alhena::test {
namespace {

Membership where(VertexId vertices, const std::function<bool(VertexId)>& is_member) {
  Membership set;
  for (VertexId id = 0; id < vertices; ++id) set.size += set.times.emplace_back(is_member(id) ? 1 : 0);
  return set;
}

std::vector<VertexId> common(const std::set<VertexId>& a, const std::set<VertexId>& b) {
  std::vector<VertexId> both;
  std::ranges::set_intersection(a, b, std::back_inserter(both));
  return both;
}

// With no edges; random ones; and one in which 0 and 1 share enough neighbours for a GPU's largest team.
std::vector<TestGraph> test_graphs() {
  std::vector<TestGraph> graphs{{.vertices = 2}};
  for (std::uint64_t seed = 0; seed < 6; ++seed) graphs.push_back(random_graph(seed, 60, 400));
  TestGraph& hubs = graphs.emplace_back(TestGraph{.vertices = 1200, .edges = {{0, 1}}});
  for (VertexId leaf = 2; leaf < hubs.vertices; ++leaf) {
    hubs.edges.push_back({leaf, 0});
    if (leaf % 10 != 0) hubs.edges.push_back({1, leaf});
  }
  return graphs;
}

TEST(VertexSets, UnionIntersectionAndDifferenceHoldEachMemberOnce) {
  const TestGraph graph = random_graph(1, 300, 900);
  for (const VertexId a : {0, 1, 2, 3}) {
    for (const VertexId b : {0, 1, 2, 200}) {
      const auto in = [](VertexId id, VertexId of) { return of > 0 && id % of == 0; };
      const auto combine = ON_BACK_END(VertexSets, combine_multiples);
      EXPECT_THAT(combine(graph, a, b),
                  testing::ElementsAre(where(300, [&](VertexId id) { return in(id, a) || in(id, b); }),
                                       where(300, [&](VertexId id) { return in(id, a) && in(id, b); }),
                                       where(300, [&](VertexId id) { return in(id, a) && !in(id, b); })))
          << a << " and " << b;
    }
  }
}

TEST(VertexSets, APairsSharedNeighboursIgnoreDirectionLoopsAndParallelEdges) {
  for (const TestGraph& graph : test_graphs()) {
    const auto neighbours = reference::neighbour_sets(graph);
    const auto is_shared = [&](VertexId id) { return neighbours[0].contains(id) && neighbours[1].contains(id); };
    for (const Mode mode : {Mode::sparse, Mode::dense}) {
      const auto shared = ON_BACK_END(VertexSets, shared);
      EXPECT_EQ(shared(graph, {.mode = mode}, 0, 1), where(graph.vertices, is_shared)) << graph;
    }
  }
}

TEST(VertexSets, EachRankMayAskAboutAnyPairsOrNone) {
  const auto count = ON_BACK_END(VertexSets, count_for_pairs);
  for (const TestGraph& graph : test_graphs()) {
    const auto neighbours = reference::neighbour_sets(graph);
    std::vector<Edge<>> pairs;
    std::vector<double> expected;
    for (VertexId i = 0; i < (world().rank() == 1 ? 0 : 250U + 100 * world().rank()); ++i) {
      const Edge<> pair = pairs.emplace_back(Edge<>{i / 17 % graph.vertices, (i + world().rank()) % graph.vertices});
      expected.push_back(static_cast<double>(common(neighbours[pair.source], neighbours[pair.target]).size()));
    }
    EXPECT_EQ(count(graph, pairs), expected) << graph;
  }
  const std::vector<Edge<>> stray(world().is_root() ? 1 : 0, {1, 3});
  EXPECT_THAT([&] { count(path(3), stray); }, fails_with(ErrorKind::argument, "vertex 3 is not among the graph's 3"));
}

TEST(VertexSets, EachLinkedPairComesOnceWithTheSumOverItsSharedNeighbours) {
  using Sums = std::multimap<std::pair<VertexId, VertexId>, double>;
  for (const TestGraph& graph : test_graphs()) {
    const auto neighbours = reference::neighbour_sets(graph);
    Sums expected;
    for (VertexId larger = 0; larger < graph.vertices; ++larger) {
      for (const VertexId smaller : neighbours[larger]) {
        if (smaller > larger) break;
        double sum = 0;
        for (const VertexId id : neighbours[larger])
          sum += neighbours[smaller].contains(id) ? 1.0 + static_cast<double>(id) : 0;
        expected.insert({{smaller, larger}, sum});
      }
    }
    Sums found;
    const auto sum_for_edges = ON_BACK_END(VertexSets, sum_for_edges);
    for (const Edge<double>& edge : sum_for_edges(graph)) found.insert({{edge.source, edge.target}, edge.data});
    EXPECT_EQ(found, expected) << graph;
  }
}

}  // namespace
}  // namespace alhena::test
