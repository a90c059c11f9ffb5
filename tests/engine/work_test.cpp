// No input makes an algorithm do much more than it must. Work is counted, and never timed.
#include <gmock/gmock.h>

#include <atomic>
#include <queue>

#include "alhena/algorithms/pagerank.hpp"
#include "alhena/algorithms/path_counts.hpp"
#include "alhena/algorithms/sssp.hpp"
#include "alhena/core/cpu/backend.hpp"
#include "tests/engine/hard_graphs.hpp"
#include "tests/engine/reference.hpp"
#include "tests/support/world.hpp"

namespace alhena::test {
namespace {

std::vector<double> dijkstra(const TestGraph& graph) {
  std::vector<std::vector<TestEdge>> leaving(graph.vertices);
  for (const TestEdge& arc : graph.arcs()) leaving[arc.source].push_back(arc);
  std::vector<double> distances(graph.vertices, INFINITY);
  std::priority_queue<std::pair<double, VertexId>> waiting;
  for (waiting.emplace(0, 0); !waiting.empty();) {
    const auto [negated, vertex] = waiting.top();
    waiting.pop();
    if (distances[vertex] < INFINITY) continue;
    distances[vertex] = -negated;
    for (const TestEdge& arc : leaving[vertex]) waiting.emplace(negated - arc.weight, arc.target);
  }
  return distances;
}

struct CountedRelax : detail::Relax {
  std::atomic<EdgeCount>* edges;
  double along(double so_far, Weight weight) const {
    ++*edges;
    return Relax::along(so_far, weight);
  }
};

struct CountedDistance {
  View<const double> distance;
  std::atomic<EdgeCount>* looks;
  double operator()(Vertex vertex) const {
    ++*looks;
    return distance[vertex];
  }
};

// With the width that sssp starts from, and with guesses that are absurd either way.
void expect_little_work(const TestGraph& graph) {
  Engine<Cpu> engine(load(graph, kSsspLayouts, {.small_pieces = false}));
  const std::vector<double> expected = dijkstra(graph);
  for (const double width : {detail::first_width(engine.graph(), WeightMeaning::length), 1e18, 1e-9}) {
    std::atomic<EdgeCount> edges = 0;
    std::atomic<EdgeCount> looks = 0;
    auto distance = engine.vertex_array(Min::identity<double>());
    engine.fill(distance, 0, engine.only(0));
    BucketedFrontier(engine, CountedDistance{distance.view(), &looks}, AdaptiveWidth{width})
        .traverse(CountedRelax{{distance.view()}, &edges}, engine.only(0));
    EXPECT_EQ(all_values(world(), engine.to_host(distance)), expected);
    EXPECT_LE(world().sum(edges.load()), 8 * graph.arcs().size()) << "from a width of " << width;
    EXPECT_LE(world().sum(looks.load()), 80 * graph.arcs().size()) << "from a width of " << width;
  }
}

double ordinary(std::mt19937_64& random) { return static_cast<double>(1 + random() % 255); }

TEST(ShortestPaths, AreNotSlowedByOneHugeWeight) {
  TestGraph graph = lattice(200, ordinary);
  graph.edges.back().weight = 1e15;
  expect_little_work(graph);
}

TEST(ShortestPaths, AreNotSlowedByClosedRoads) {
  for (const unsigned percent : {1U, 45U})
    expect_little_work(lattice(200, [&](auto& random) { return random() % 100 < percent ? 1e9 : ordinary(random); }));
}

TEST(ShortestPaths, AreNotSlowedByWeightsOfEverySize) {
  expect_little_work(lattice(200, [](auto& random) { return std::lognormal_distribution(0.0, 5.0)(random); }));
}

TEST(ShortestPaths, AreNotSlowedByAFanOntoAPath) { expect_little_work(fan(60'000)); }

TEST(ShortestPaths, TakeFewRoundsAlongAPathWithNoWeightsOnSeveralRanks) {
  if (world().size() == 1) return SUCCEED() << "one rank has no exchanges";
  const TestGraph graph = path(20'000);
  Engine<Cpu> engine(load(graph, kSsspLayouts, {}));
  std::uint64_t rounds = 0;
  engine.on_round([&](const Round& round) { rounds = round.number; });
  EXPECT_EQ(all_values(world(), sssp(engine, 0)), dijkstra(graph));
  EXPECT_LE(rounds, 100);
}

// Every vertex of a complete graph has a mirror on every other rank, and a fifth of them speak.
TEST(Steps, SendNothingButABitForASilentVertex) {
  if (world().size() == 1) return SUCCEED() << "one rank has no exchanges";
  constexpr VertexId kVertices = 1000;
  constexpr VertexId kSpeakers = 200;
  TestGraph graph{.vertices = kVertices};
  for (VertexId i = 0; i < kVertices * kVertices; ++i) graph.edges.push_back({i / kVertices, i % kVertices});
  for (const auto& [mode, bytes_each] : {std::pair(Mode::dense, 9U), std::pair(Mode::sparse, 13U)}) {
    Engine<Cpu> engine(load(graph, kBfsLayouts, {.mode = mode}));
    const auto speakers =
        engine.select([id = engine.ids()](Vertex v) { return id[v] % 5 == 0; }, engine.all_vertices());
    auto paths = engine.vertex_array(1.0);
    const std::uint64_t before = world().bytes_sent();
    engine.process_edges(detail::CountPaths<double>{paths.view()}, speakers);
    EXPECT_LE(world().sum(world().bytes_sent() - before), bytes_each * kSpeakers * (world().size() - 1));
    EXPECT_THAT(all_values(world(), engine.to_host(paths)), testing::Each(double{kSpeakers}));
  }
}

// The rounds that a run to the tolerance takes, as a share of the plain ones that would reach it.
double share_of_plain_rounds(const TestGraph& graph, const std::vector<double>& preferences = {}) {
  Engine<Cpu> engine(load(graph, kPageRankLayouts, {}));
  const IdRange owned = engine.graph().owned();
  VertexValues<double> shares{owned, HostArray<double>(owned.size())};
  for (VertexId id = owned.begin; id < owned.end; ++id) shares[id] = preferences.empty() ? 1 : preferences[id];
  const PageRank<double> found = pagerank(engine, {.personalization = &shares});
  const std::vector<double> ranks = all_values(world(), found.rank);
  const std::vector<double> exact = reference::pagerank(graph, 200, preferences);
  double error = 0;
  for (VertexId id = 0; id < graph.vertices; ++id) error += std::abs(ranks[id] - exact[id]);
  EXPECT_LE(error, 1e-6 * 0.85 / 0.15);
  EXPECT_NEAR(std::accumulate(ranks.begin(), ranks.end(), 0.0), 1, 1e-12);
  EXPECT_GE(std::ranges::min(ranks), 0);

  std::uint64_t plain = 0;
  engine.on_round([&](const Round& round) { plain += round.change >= 1e-6 ? 1 : 0; });
  pagerank(engine, {.iterations = 200, .personalization = &shares});
  return static_cast<double>(found.iterations) / static_cast<double>(plain + 1);
}

TEST(PageRank, IsHastenedOnARoadMap) {
  TestGraph graph = lattice(40, ordinary);
  std::erase_if(graph.edges, [](const TestEdge& edge) { return edge.weight < 77; });
  EXPECT_LE(share_of_plain_rounds(graph), 0.55);
}

// Every vertex has one edge in and one out, but the walk's eigenvalues go all round the circle.
TEST(PageRank, LosesLittleWhereHasteDoesNotPay) {
  for (const VertexId length : {3U, 4U, 50U}) {
    TestGraph ring = path(length);
    ring.edges.push_back({length - 1, 0});
    std::vector<double> preferences(length);
    preferences[0] = 1;
    EXPECT_LE(share_of_plain_rounds(ring, preferences), 1.3) << "on a ring of " << length;
  }
}

}  // namespace
}  // namespace alhena::test
