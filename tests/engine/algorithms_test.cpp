// Each algorithm against its plain reference, and on the graphs that trip other engines.
#include <cmath>
#include <random>

#include "alhena/core/base/error.hpp"
#include "tests/engine/properties.hpp"
#include "tests/engine/reference.hpp"
#include "tests/support/world.hpp"

namespace alhena::test {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::ThrowsMessage;

// A source with somewhere to go, if there is one.
VertexId pick_source(const TestGraph& graph, std::uint64_t seed) {
  return graph.edges.empty() ? 0 : graph.edges[seed % graph.edges.size()].source;
}

TestGraph weighted(VertexId vertices, std::vector<TestEdge> edges) { return {vertices, std::move(edges), true, true}; }

std::vector<double> pagerank(const TestGraph& graph, const PageRankCase& options) {
  return ON_DEVICE(pagerank)(graph, {}, options, {});
}

TEST(PageRank, MatchesTheReferenceRoundForRound) {
  for_random_graphs([](const TestGraph& graph, const RunSetup& setup, std::uint64_t seed) {
    PageRankCase options{.iterations = 1 + seed % 4, .single = seed % 3 == 0};
    for (VertexId id = 0; seed % 5 < 2 && id < graph.vertices; ++id)
      options.personalization.push_back(static_cast<double>((id + 1) % 3));
    return difference(ON_DEVICE(pagerank)(graph, setup, options, {}),
                      reference::pagerank(graph, *options.iterations, options.personalization),
                      options.single ? 2e-6 : 1e-11);
  });
}

// For 0>1, r0 = (0.15 + 0.85 r1) / 2 and r0 + r1 = 1. On four ranks, two are empty.
TEST(PageRank, ConvergesToTheSolutionOfItsEquations) {
  EXPECT_THAT(pagerank(path(2), {.tolerance = 1e-13}),
              ElementsAre(DoubleNear(20.0 / 57, 1e-12), DoubleNear(37.0 / 57, 1e-12)));
}

TEST(PageRank, KeepsSinglePrecisionAtAHub) {
  TestGraph star{.vertices = any_rank_uses_gpu() ? 2000U : 400000U};
  for (VertexId leaf = 1; leaf < star.vertices; ++leaf) star.edges.push_back({leaf, 0});
  EXPECT_EQ(difference(ON_DEVICE(pagerank)(star, {.small_pieces = false}, {.iterations = 1, .single = true}, {}),
                       reference::pagerank(star, 1), 1e-6),
            "");
}

TEST(PageRank, RefusesWhatItCannotGetRight) {
  const auto refuses = [](const TestGraph& graph, const PageRankCase& options, const char* reason) {
    EXPECT_THAT([&] { pagerank(graph, options); }, ThrowsMessage<JobError>(HasSubstr(reason)));
  };
  refuses(weighted(2, {{0, 1, -1}}), {}, "negative");
  refuses(weighted(2, {{0, 1, 1e-60}}), {.single = true}, "single precision");
  refuses(weighted(2, {{0, 1, 1e308}, {0, 0, 1e308}}), {}, "double precision");
  refuses(path(2), {.personalization = {0, 0}}, "some must be above 0");
  refuses(path(2), {.tolerance = 0}, "tolerance");
}

TEST(Bfs, MatchesTheReference) {
  for_random_graphs([](const TestGraph& graph, const RunSetup& setup, std::uint64_t seed) {
    return difference(ON_DEVICE(bfs)(graph, setup, pick_source(graph, seed)),
                      reference::depths(graph, pick_source(graph, seed)));
  });
}

TEST(Bfs, RefusesASourceBeyondTheGraph) {
  EXPECT_THAT([] { return ON_DEVICE(bfs)(path(3), {}, 3); },
              ThrowsMessage<JobError>(testing::ContainsRegex("vertex (labelled ')?3")));
}

TEST(ShortestPaths, MatchTheReference) {
  for_random_graphs([](const TestGraph& graph, const RunSetup& setup, std::uint64_t seed) {
    return difference(ON_DEVICE(sssp)(graph, setup, pick_source(graph, seed)),
                      *reference::distances(graph, pick_source(graph, seed)));
  });
}

// A potential on the vertices makes weights negative and leaves cycles as they were. Then one edge may be lowered more.
TEST(ShortestPaths, WithNegativeWeightsMatchTheReferenceOrFindTheCycle) {
  for_random_graphs([](TestGraph graph, const RunSetup& setup, std::uint64_t seed) -> std::string {
    graph.weighted = graph.directed = true;
    for (TestEdge& edge : graph.edges)
      edge.weight =
          std::floor(edge.weight) + static_cast<double>(edge.source % 7) - static_cast<double>(edge.target % 7);
    if (seed % 2 == 0 && !graph.edges.empty() && graph.vertices < 1000)
      graph.edges[seed % graph.edges.size()].weight -= 30;
    const auto expected = reference::distances(graph, pick_source(graph, seed));
    try {
      const std::vector<double> got = ON_DEVICE(sssp)(graph, setup, pick_source(graph, seed));
      return expected ? difference(got, *expected) : "the cycle was missed";
    } catch (const JobError& error) {
      return !expected && std::string_view(error.what()).starts_with("a negative cycle") ? "" : error.what();
    }
  });
}

TEST(ShortestPaths, FindANegativeCycleInFarFewerRoundsThanThereAreVertices) {
  const TestGraph graph = weighted(3000, {{0, 2999, 1}, {2999, 1500, -1}, {1500, 2999, -1}});
  EXPECT_THAT([&] { return ON_DEVICE(sssp)(graph, {.most_rounds = 20}, 0); },
              ThrowsMessage<JobError>(HasSubstr("negative cycle")));
}

// With weights of 0 the whole path is one bucket, and a step for each hop would take 200 rounds.
TEST(ShortestPaths, FollowARanksOwnEdgesBetweenExchanges) {
  if (world().size() == 1) return SUCCEED() << "one rank has no exchanges";
  TestGraph graph = path(200);
  graph.weighted = true;
  for (TestEdge& edge : graph.edges) edge.weight = 0;
  EXPECT_EQ(ON_DEVICE(sssp)(graph, {.most_rounds = static_cast<std::uint64_t>(world().size())}, 0),
            std::vector<double>(200, 0));
}

TEST(Components, MatchTheReference) {
  for_random_graphs([](const TestGraph& graph, const RunSetup& setup, std::uint64_t) {
    return difference(ON_DEVICE(components)(graph, setup).first, reference::components(graph));
  });
}

TEST(Components, TakeFewRoundsOnALongPathThatHopsBetweenRanks) {
  TestGraph graph = path(1024);
  std::vector<VertexId> shuffled(graph.vertices);
  std::iota(shuffled.begin(), shuffled.end(), 0);
  std::shuffle(shuffled.begin(), shuffled.end(), std::mt19937_64(1));
  for (TestEdge& edge : graph.edges) edge = {shuffled[edge.source], shuffled[edge.target]};
  const auto [labels, rounds] = ON_DEVICE(components)(graph, {});
  EXPECT_EQ(labels, std::vector<VertexId>(1024, 0));
  EXPECT_LE(rounds, 11);
}

TEST(Betweenness, MatchesTheReference) {
  for_random_graphs([](const TestGraph& graph, const RunSetup& setup, std::uint64_t seed) {
    std::vector<VertexId> sources(seed % 3 == 0 ? 9 : 2);  // enough for a batch, or not
    for (std::size_t i = 0; i < sources.size(); ++i) sources[i] = pick_source(graph, seed / (1 + 6 * i));
    return difference(ON_DEVICE(betweenness)(graph, setup, sources), reference::dependencies(graph, sources), 1e-11);
  });
}

// Two chains of 220 hops leave vertex 0 and meet again. One has 32 edges a hop, so its count reaches 2^1100, and at
// every level the other's is 1: no common scale could hold both.
TEST(Betweenness, SurvivesPathCountsBeyondADouble) {
  constexpr VertexId kHops = 220;
  TestGraph graph{.vertices = 2 * kHops + 2};
  for (VertexId hop = 0; hop < kHops; ++hop) {
    graph.edges.insert(graph.edges.end(), 32, {hop, hop + 1});
    graph.edges.push_back({hop == 0 ? 0 : kHops + hop, kHops + hop + 1});
  }
  graph.edges.insert(graph.edges.end(), {{kHops, 2 * kHops + 1}, {2 * kHops, 2 * kHops + 1}});
  const std::vector<VertexId> sources{kHops - 3, 0};
  EXPECT_EQ(difference(ON_DEVICE(betweenness)(graph, {}, sources), reference::dependencies(graph, sources), 1e-11), "");
}

TEST(LabelPropagation, MatchesTheReference) {
  for_random_graphs([](const TestGraph& graph, const RunSetup& setup, std::uint64_t seed) {
    return difference(ON_DEVICE(label_propagation)(graph, setup, 1 + seed % 3),
                      reference::label_propagation(graph, 1 + seed % 3));
  });
}

TEST(Clustering, MatchesTheReference) {
  for_random_graphs([](const TestGraph& graph, const RunSetup& setup, std::uint64_t) {
    const auto [coefficients, triangles] = ON_DEVICE(clustering)(graph, setup);
    return difference(coefficients, reference::clustering(graph)) +
           (triangles == reference::triangles(graph) ? "" : "wrong count");
  });
}

TEST(Cores, MatchTheReference) {
  for_random_graphs([](const TestGraph& graph, const RunSetup& setup, std::uint64_t) {
    return difference(ON_DEVICE(cores)(graph, setup), reference::cores(graph));
  });
}

TEST(EmptyGraph, HasEmptyResults) {
  EXPECT_THAT(pagerank({}, {}), IsEmpty());
  EXPECT_THAT(ON_DEVICE(components)({}, {}).first, IsEmpty());
  EXPECT_THAT(ON_DEVICE(betweenness)({}, {}, {}), IsEmpty());
  EXPECT_THAT(ON_DEVICE(label_propagation)({}, {}, 2), IsEmpty());
  EXPECT_THAT(ON_DEVICE(clustering)({}, {}).first, IsEmpty());
  EXPECT_THAT(ON_DEVICE(cores)({}, {}), IsEmpty());
}

}  // namespace
}  // namespace alhena::test
