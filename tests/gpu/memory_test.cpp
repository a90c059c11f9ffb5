// What a rank keeps on its card, and copies to and from it, by the emulator's counts; and how ranks share a graph.
#include <gmock/gmock.h>

#include <emulator.hpp>
#include <random>

#include "alhena/algorithms/pagerank.hpp"
#include "alhena/analyzer/calibrate.hpp"
#include "alhena/analyzer/shares.hpp"
#include "tests/engine/on_device.hpp"
#include "tests/support/world.hpp"

namespace alhena::test {
namespace {

using emulator::counters;
using testing::DoubleNear;
using testing::Pointwise;
using OnCard = Algorithms<Gpu>;

TestGraph uniform_graph(VertexId vertices, std::size_t edges) {
  std::mt19937_64 random;
  TestGraph graph{.vertices = vertices, .weighted = true};
  for (std::size_t i = 0; i < edges; ++i)
    graph.edges.push_back({random() % vertices, random() % vertices, static_cast<double>(1 + random() % 9)});
  return graph;
}

// With several ranks this holds through NCCL only.
TEST(Traffic, OfADenseRoundIsTwoTotals) {
  std::vector<emulator::Counters> rounds;
  OnCard::pagerank(uniform_graph(1000, 4000), {}, {.iterations = 4},
                   [&] { rounds.push_back(std::exchange(counters(), {})); });
  EXPECT_EQ(rounds.size(), 4);
  for (const emulator::Counters& round : std::span(rounds).subspan(1)) {
    EXPECT_EQ(round.bytes_to_host, 2 * sizeof(double));
    EXPECT_EQ(round.bytes_to_device, 0);
  }
}

TEST(Budget, KeepsEdgesOffTheCardAndTheAnswerTheSame) {
  const TestGraph graph = uniform_graph(200, 80000);
  const auto run = [&](bool streams_edges) {
    counters() = {};
    auto ranks =
        OnCard::pagerank(graph, {.small_pieces = false, .streams_edges = streams_edges}, {.iterations = 2}, {});
    return std::pair(ranks, counters().peak_device_bytes);
  };
  const RunSetup capped{.streams_edges = true};
  const std::uint64_t cap = *gpu_options(shard_of(load(graph, kPageRankLayouts, capped)), capped).memory_limit;
  const auto [resident_ranks, resident_peak] = run(false);
  const auto [streamed_ranks, streamed_peak] = run(true);
  EXPECT_GT(resident_peak, cap);
  EXPECT_LE(streamed_peak, cap);
  EXPECT_THAT(streamed_ranks, Pointwise(DoubleNear(1e-12), resident_ranks));
}

// The cap is the estimate for the vertices. At this size its fixed part is 4 bytes a vertex, and hides little.
TEST(Budget, ForVertexStateCoversEveryAlgorithm) {
  const TestGraph graph = uniform_graph(16384 * world().size(), 60000 * world().size());
  const RunSetup setup{.small_pieces = false, .streams_edges = true};
  const PageRankCase personal{.iterations = 2, .personalization = std::vector<double>(graph.vertices, 1)};
  EXPECT_NO_THROW(OnCard::pagerank(graph, setup, personal, {}));
  EXPECT_NO_THROW(OnCard::bfs(graph, setup, graph.edges[0].source));
  EXPECT_NO_THROW(OnCard::sssp(graph, setup, graph.edges[0].source));
  EXPECT_NO_THROW(OnCard::components(graph, setup));
  EXPECT_NO_THROW(OnCard::betweenness(graph, setup, {graph.edges[0].source}));
  EXPECT_NO_THROW(OnCard::label_propagation(graph, setup, 2));
  EXPECT_NO_THROW(OnCard::clustering(graph, setup));
  EXPECT_NO_THROW(OnCard::cores(graph, setup));
}

// The worst case for mirrors. Rank 0 has little but vertex 0, which every leaf links to. The first search comes down a
// chain whose path counts need the widest messages, to most leaves; the second reaches all, so that buffers grow.
TEST(Budget, ForMirrorsCoversTheWidestMessages) {
  if (world().size() != 2) return;
  constexpr VertexId kLeaves = 20000;
  constexpr VertexId kHub = kLeaves + 1;
  TestGraph graph{.vertices = kHub + 220};
  for (VertexId leaf = 1; leaf <= kLeaves; ++leaf) {
    graph.edges.insert(graph.edges.end(), {{leaf, 0}, {kHub, leaf}});
    if (leaf % 20 != 0) graph.edges.push_back({kHub + 1, leaf});
  }
  for (VertexId link = kHub + 2; link < graph.vertices; ++link)
    graph.edges.insert(graph.edges.end(), 16, {link, link - 1});
  const RunSetup setup{.mode = Mode::sparse, .small_pieces = false, .streams_edges = true, .shares = {1, 7}};
  // The first source's paths all pass its hub, and the leaves share those that end at vertex 0.
  EXPECT_NEAR(OnCard::betweenness(graph, setup, {graph.vertices - 1, kHub})[kHub + 1], kLeaves * 0.95 + 1, 1e-6);
}

TEST(Shares, FollowSpeedAsFarAsMemoryAllows) {
  const auto expect = [](const std::vector<alhena::detail::RankStrength>& ranks, const std::vector<double>& shares) {
    EXPECT_THAT(alhena::detail::fair_shares(ranks), Pointwise(DoubleNear(1e-12), shares));
  };
  expect({{10, 5}, {12, 5}}, {0.5, 0.5});                 // within noise
  expect({{1, 5}, {3, 5}}, {0.25, 0.75});                 // by speed
  expect({{100, 0.4}, {1, 5}, {2, 5}}, {0.4, 0.2, 0.4});  // the fast rank is full
  expect({{1, 5}, {4, 0.3}, {5, 0.1}}, {0.6, 0.3, 0.1});  // and then the next
  expect({{9, 0.1}, {1, 0.3}}, {0.25, 0.75});             // nothing holds the graph
}

TEST(Calibration, RunsOnBothBackEnds) {
  counters() = {};
  EXPECT_GT(alhena::detail::edges_per_second<Cpu>(world(), {}, 8), 0);
  EXPECT_EQ(counters().launches, 0);
  EXPECT_GT(alhena::detail::edges_per_second<Gpu>(world(), {.card = card()}, 8), 0);
  EXPECT_GT(counters().launches, 0);
}

TEST(Calibration, KeepsWithinTheCapAndGivesAFullCardLittle) {
  if (world().size() == 1) return;
  const GpuOptions gpu{.card = world().is_root() ? card() : std::nullopt, .memory_limit = 1 << 20};
  counters() = {};
  const std::vector<double> shares =
      alhena::detail::measure_shares(world(), {.vertices = 1 << 20, .edges = 1 << 24}, kPageRankLayouts, gpu);
  EXPECT_EQ(counters().launches > 0, world().is_root());
  EXPECT_LE(counters().peak_device_bytes, 1 << 20);
  EXPECT_LE(shares[0], 1.0 / 64) << "the edges alone take 64 MiB";
}

}  // namespace
}  // namespace alhena::test
