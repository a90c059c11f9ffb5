// Strong components against Kosaraju's method, and the rounds that they take where paths are long.
#include <algorithm>
#include <numeric>
#include <random>

#include "tests/analyzer/results.hpp"

namespace alhena::test {
namespace {

std::vector<VertexId> by_kosaraju(const TestGraph& graph) {
  std::vector<std::vector<VertexId>> targets(graph.vertices);
  std::vector<std::vector<VertexId>> sources(graph.vertices);
  for (const TestEdge& arc : graph.arcs()) {
    targets[arc.source].push_back(arc.target);
    sources[arc.target].push_back(arc.source);
  }
  // Adds what the start reaches to `finished`, each vertex after all that it leads to. It uses up the lists.
  const auto search = [](auto& lists, VertexId start, std::vector<bool>& is_seen, std::vector<VertexId>& finished) {
    std::vector<VertexId> stack(is_seen[start] ? 0 : 1, start);
    for (is_seen[start] = true; !stack.empty();) {
      std::vector<VertexId>& list = lists[stack.back()];
      if (list.empty()) {
        finished.push_back(stack.back());
        stack.pop_back();
        continue;
      }
      if (!is_seen[list.back()]) stack.push_back(list.back());
      is_seen[list.back()] = true;
      list.pop_back();
    }
  };
  std::vector<VertexId> order;
  std::vector<bool> is_seen(graph.vertices);
  for (VertexId id = 0; id < graph.vertices; ++id) search(targets, id, is_seen, order);
  is_seen.assign(graph.vertices, false);
  std::vector<VertexId> names(graph.vertices);
  for (; !order.empty(); order.pop_back()) {
    std::vector<VertexId> members;
    search(sources, order.back(), is_seen, members);
    std::ranges::sort(members);
    for (const VertexId id : members) names[id] = members.front();
  }
  return names;
}

// Returns the number of rounds.
std::uint64_t expect_components(const TestGraph& graph) {
  std::uint64_t rounds = 0;
  Analyzer analyzer(load(graph, Layouts::all(), {}), on_device({.progress = [&](const Progress&) { ++rounds; }}));
  EXPECT_TRUE(whole<VertexId>(analyzer.run("scc"), "scc") == by_kosaraju(graph)) << graph;
  return rounds;
}

TestGraph renumbered(TestGraph graph, const std::vector<VertexId>& ids) {
  for (TestEdge& edge : graph.edges) edge = {ids[edge.source], ids[edge.target]};
  return graph;
}

// As it is, backward, and shuffled, so that nearly every edge joins two ranks.
std::vector<TestGraph> in_three_orders(const TestGraph& graph) {
  std::vector<VertexId> ids(graph.vertices);
  std::iota(ids.rbegin(), ids.rend(), 0);
  std::vector<TestGraph> all{graph, renumbered(graph, ids)};
  std::ranges::shuffle(ids, std::mt19937_64(graph.vertices));
  all.push_back(renumbered(graph, ids));
  return all;
}

// A path, with an edge back from the end of each run of `length` vertices to its start.
TestGraph chain_of_cycles(VertexId vertices, VertexId length) {
  TestGraph graph = path(vertices);
  for (VertexId start = 0; start + length <= vertices; start += length)
    graph.edges.push_back({start + length - 1, start});
  return graph;
}

TEST(StrongComponents, TakeFewRoundsHoweverLongThePaths) {
  constexpr VertexId kLength = 6000;
  TestGraph both_ways = path(kLength);
  both_ways.directed = false;
  for (const TestGraph& shape : {path(kLength), both_ways, chain_of_cycles(kLength, 2), chain_of_cycles(kLength, 5),
                                 chain_of_cycles(kLength, kLength)}) {
    for (const TestGraph& graph : in_three_orders(shape)) EXPECT_LE(expect_components(graph), 80U) << graph;
  }
}

TEST(StrongComponents, AreFoundInRandomGraphsOfAnyDensity) {
  expect_components({});
  for (std::uint64_t seed = 0; seed < (any_rank_uses_gpu() ? 8 : 60); ++seed) {
    const VertexId vertices = seed % 4 == 0 ? 1 + seed / 4 : 500;
    expect_components(random_graph(seed, vertices, vertices * (2 + seed % 5) / 2));
  }
}

TEST(StrongComponents, AreFoundOnAGridOfOneWayLinks) {
  constexpr VertexId kSide = 70;
  std::mt19937_64 random;
  for (const std::uint64_t percent : {40, 50, 70}) {
    TestGraph grid{.vertices = kSide * kSide};
    for (VertexId id = 0; id < grid.vertices; ++id) {
      for (const VertexId next : {id % kSide + 1 < kSide ? id + 1 : grid.vertices, id + kSide}) {
        if (next < grid.vertices && random() % 100 < percent) grid.edges.push_back({id, next});
        if (next < grid.vertices && random() % 100 < percent) grid.edges.push_back({next, id});
      }
    }
    for (const TestGraph& graph : in_three_orders(grid)) expect_components(graph);
  }
}

// No vertex here has few edges, or a neighbour both ways, so several ranks cannot shrink it by bypassing.
TEST(StrongComponents, AreFoundAmongManyDenseGroups) {
  constexpr VertexId kGroup = 40;
  std::mt19937_64 random;
  TestGraph groups{.vertices = 20 * kGroup};
  for (VertexId id = 0; id < groups.vertices; ++id) {
    const VertexId first = id / kGroup * kGroup;
    for (VertexId step = 1; step <= 8; ++step) groups.edges.push_back({id, first + (id + step) % kGroup});
    if (first > 0) groups.edges.push_back({id, random() % first});
  }
  for (const TestGraph& graph : in_three_orders(groups)) expect_components(graph);
}

}  // namespace
}  // namespace alhena::test
