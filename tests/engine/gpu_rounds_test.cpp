// How many kernels a round takes on a card, and how often the host waits, by the emulator's counts.
#include <gmock/gmock.h>

#include <cstdio>
#include <emulator.hpp>
#include <numeric>
#include <random>
#include <vector>

#include "alhena/algorithms/bfs.hpp"
#include "alhena/algorithms/kcore.hpp"
#include "alhena/algorithms/path_counts.hpp"
#include "alhena/algorithms/sssp.hpp"
#include "alhena/gpu/backend.hpp"
#include "tests/engine/hard_graphs.hpp"
#include "tests/engine/reference.hpp"
#include "tests/support/world.hpp"

namespace alhena::test {
namespace {

using emulator::counters;

// As a road map: long and undirected, with low degrees.
TestGraph grid(VertexId width, VertexId length) {
  std::mt19937_64 random;
  TestGraph graph{.vertices = width * length, .directed = false, .weighted = true};
  for (VertexId id = 0; id < graph.vertices; ++id) {
    if ((id + 1) % width != 0) graph.edges.push_back({id, id + 1, static_cast<double>(1 + random() % 40)});
    if (id + width < graph.vertices) graph.edges.push_back({id, id + width, static_cast<double>(1 + random() % 40)});
  }
  return graph;
}

// As a social network: each vertex links to up to 12 earlier ones, and mostly to the earliest. A short path leads in
// from the last vertex.
TestGraph with_hubs() {
  constexpr VertexId kCrowd = 600;
  std::mt19937_64 random;
  TestGraph graph{.vertices = kCrowd + 3, .directed = false, .weighted = true};
  for (VertexId id = 1; id < graph.vertices; ++id) {
    for (VertexId links = id < kCrowd ? 1 + random() % 12 : 1; links > 0; --links) {
      const VertexId earlier = id < kCrowd ? random() % (1 + random() % (1 + random() % id)) : id - 1;
      graph.edges.push_back({id, earlier, static_cast<double>(1 + random() % 40)});
    }
  }
  return graph;
}

GpuOptions few_threads() { return {.tuning = {.block_threads = 64, .threads_per_processor = 64}}; }

// Counts from the end of the first round, which leaves out the algorithm's start, to the end of the last. Launches that
// were made ahead, and came to nothing, are among them.
struct Cost {
  explicit Cost(Engine<Gpu>& engine) {
    engine.on_round([this](const Round& round) {
      if (heard.empty()) counters() = {};
      heard.push_back(round.active.value_or(0));
      EXPECT_EQ(round.number, heard.size());
      total = counters();
    });
  }
  double a_round(std::uint64_t count) const {
    return static_cast<double>(count) / static_cast<double>(heard.size() - 1);
  }
  double kernels() const { return a_round(total.launches + total.fills); }
  double waits() const { return a_round(total.waits); }

  // Prints the counts too, as docs/gpu.md quotes them.
  void expect_at_most(double most_kernels, double most_waits) const {
    std::printf("%zu rounds, of %.2f kernels and %.3f waits\n", heard.size(), kernels(), waits());
    EXPECT_GT(heard.size(), 20);
    EXPECT_LE(kernels(), most_kernels);
    EXPECT_LE(waits(), most_waits);
  }

  std::vector<VertexId> heard;  // each round's `active`
  emulator::Counters total;
};

// How many vertices lie at each depth from 1, and then a 0.
std::vector<VertexId> level_sizes(const std::vector<std::uint32_t>& depths) {
  std::vector<VertexId> sizes(1);
  for (const std::uint32_t depth : depths) {
    if (depth == 0 || depth == reference::kUnreached) continue;
    sizes.resize(std::max<std::size_t>(sizes.size(), depth + 1));
    ++sizes[depth - 1];
  }
  return sizes;
}

TEST(Search, OfARoadMapTakesManyLevelsForEachWait) {
  const TestGraph graph = grid(4, 300);
  Engine<Gpu> engine(load(graph, kBfsLayouts, {}), few_threads());
  const Cost cost(engine);
  const std::vector<std::uint32_t> depths = reference::depths(graph, 0);
  EXPECT_EQ(all_values(world(), bfs(engine, 0)), depths);
  EXPECT_EQ(cost.heard, level_sizes(depths));
  EXPECT_EQ(engine.steps().sparse, cost.heard.size());
  cost.expect_at_most(3, 1.0 / 16);
}

// A shortest path from the corner comes from the left or from above.
TEST(Search, ThatCarriesValuesTakesManyLevelsForEachWaitToo) {
  const TestGraph graph = grid(3, 300);
  std::vector<double> paths{1};
  for (VertexId id = 1; id < graph.vertices; ++id)
    paths.push_back((id % 3 > 0 ? paths[id - 1] : 0) + (id >= 3 ? paths[id - 3] : 0));
  Engine<Gpu> engine(load(graph, kBfsLayouts, {}), few_threads());
  counters() = {};
  EXPECT_EQ(all_values(world(), path_counts(engine, 0)), paths);
  EXPECT_EQ(engine.steps().sparse, 302);
  EXPECT_LE(counters().waits, 302 / 12);
}

// The crowd is reached in the middle of a batch, whose later rounds must leave the frontier as it is. Its parallel
// edges make pushing the dearer way.
TEST(Search, TurnsDenseAtTheEndOfALongPathAndSparseAgain) {
  TestGraph graph = path(400);
  for (VertexId leaf = 400; leaf < 900; ++leaf) {
    for (const TestEdge edge : {TestEdge{100, leaf}, {leaf, 200}}) graph.edges.insert(graph.edges.end(), 8, edge);
  }
  graph.vertices = 900;
  Engine<Gpu> engine(load(graph, kBfsLayouts, {}), few_threads());
  const Cost cost(engine);
  const std::vector<std::uint32_t> depths = reference::depths(graph, 0);
  EXPECT_EQ(all_values(world(), bfs(engine, 0)), depths);
  EXPECT_EQ(cost.heard, level_sizes(depths));
  EXPECT_EQ(engine.steps().dense, 2);
  EXPECT_LE(cost.waits(), 1.0 / 4);
}

// Whether the engine or the user has the loop, and although the choice of mode needs the frontier's edges.
TEST(Search, TakesThreeKernelsAndOneWaitForEachSparseLevelAmongHubs) {
  const TestGraph graph = with_hubs();
  const VertexId source = graph.vertices - 1;
  for (const Mode mode : {Mode::automatic, Mode::sparse}) {
    Engine<Gpu> engine(load(graph, kBfsLayouts, {.mode = mode}), few_threads());
    std::uint64_t sparse_steps = 0;
    std::uint64_t counted = 0;
    engine.on_round([&](const Round& round) {
      const emulator::Counters level = std::exchange(counters(), {});
      if (std::exchange(sparse_steps, engine.steps().sparse) == engine.steps().sparse || round.number == 1) return;
      EXPECT_LE(level.launches, 3);
      EXPECT_EQ(level.fills, 0);
      EXPECT_EQ(level.waits, 1);
      ++counted;
    });
    EXPECT_EQ(all_values(world(), bfs(engine, source)), reference::depths(graph, source));

    auto frontier = engine.only(source);
    auto depth = engine.vertex_array(kUnreached);
    engine.fill(depth, 0, frontier);
    for (std::uint32_t level = 1; !frontier.empty(); ++level) {
      frontier = engine.process_edges(detail::ReachLevel{depth.view(), level}, frontier);
      engine.end_round({.number = level});
    }
    EXPECT_EQ(all_values(world(), engine.to_host(depth)), reference::depths(graph, source));
    EXPECT_GE(counted, 6);
    EXPECT_EQ(engine.steps().dense > 0, mode == Mode::automatic);
  }
}

// Rounds that open a bucket are among those counted.
TEST(ShortestPaths, TakeFiveKernelsARoundAndManyRoundsForEachWaitOnARoadMap) {
  for (const auto& [graph, most_waits] : {std::pair(grid(4, 300), 1.0 / 16), std::pair(with_hubs(), 1.0)}) {
    Engine<Gpu> engine(load(graph, kSsspLayouts, {}), few_threads());
    const Cost cost(engine);
    EXPECT_EQ(all_values(world(), sssp(engine, 0)), reference::distances(graph, 0));
    cost.expect_at_most(5, most_waits);
  }
}

TEST(Cores, TakeFiveKernelsARoundAndManyRoundsForEachWaitOnARoadMap) {
  for (const auto& [graph, most_waits] : {std::pair(grid(3, 600), 1.0 / 16), std::pair(with_hubs(), 1.0)}) {
    Engine<Gpu> engine(load(graph, kCoreLayouts, {}, true), few_threads());
    const Cost cost(engine);
    EXPECT_EQ(all_values(world(), core_numbers(engine)), reference::cores(graph));
    EXPECT_EQ(std::accumulate(cost.heard.begin(), cost.heard.end(), VertexId{0}), graph.vertices);
    cost.expect_at_most(5, most_waits);
  }
}

// As Relax, but it notes the limit of the last bucket in which each vertex signalled.
struct RelaxAndNote : detail::Relax {
  View<double> noted;
  double limit;
  double signal(Vertex source) const {
    noted[source] = limit;
    return distance[source];
  }
};

TEST(Buckets, OfNoWidthGiveARuleEachPriorityInTurn) {
  const TestGraph graph = grid(5, 20);
  Engine<Gpu> engine(load(graph, kSsspLayouts, {}), few_threads());
  auto distance = engine.vertex_array(Min::identity<double>());
  auto noted = engine.vertex_array(-1.0);
  engine.fill(distance, 0, engine.only(0));
  VertexId signals = 0;
  BucketedFrontier buckets(engine, ValueOf<double>{distance.view()}, 0);
  buckets.traverse(
      [to = distance.view(), in = noted.view()](double limit) {
        return RelaxAndNote{{to}, in, limit};
      },
      engine.only(0), [&](const Round&, VertexId signalled) { signals += signalled; });
  EXPECT_EQ(all_values(world(), engine.to_host(noted)), reference::distances(graph, 0));
  EXPECT_EQ(signals, graph.vertices);
  EXPECT_TRUE(buckets.next({}).empty());
}

// Each of the hub's 500 neighbours is at a distance of its own, and has no edges.
TEST(Buckets, WidenOnTheCardWhileManyVerticesWait) {
  TestGraph graph{.vertices = 501, .weighted = true};
  for (VertexId leaf = 1; leaf < graph.vertices; ++leaf) graph.edges.push_back({0, leaf, static_cast<double>(leaf)});
  Engine<Gpu> engine(load(graph, kSsspLayouts, {}), few_threads());
  const Cost cost(engine);
  auto distance = engine.vertex_array(Min::identity<double>());
  engine.fill(distance, 0, engine.only(0));
  BucketedFrontier(engine, ValueOf<double>{distance.view()}, 0.5)
      .traverse(detail::Relax{distance.view()}, engine.only(0));
  EXPECT_EQ(all_values(world(), engine.to_host(distance)), reference::distances(graph, 0));
  EXPECT_THAT(cost.heard.size(), testing::AllOf(testing::Ge(8), testing::Le(12)));  // about log2(500 / 0.5)
}

// One bucket that held the whole fan would have each vertex signal 1,000 times, on average.
TEST(Buckets, ThatWasteWorkOnTheCardAreNarrowedByTheEngine) {
  const TestGraph graph = fan(2000);
  Engine<Gpu> engine(load(graph, kSsspLayouts, {}), few_threads());
  auto distance = engine.vertex_array(Min::identity<double>());
  engine.fill(distance, 0, engine.only(0));
  VertexId signals = 0;
  BucketedFrontier(engine, ValueOf<double>{distance.view()}, AdaptiveWidth{1e9})
      .traverse(detail::Relax{distance.view()}, engine.only(0), [&](const Round&, VertexId more) { signals += more; });
  EXPECT_EQ(all_values(world(), engine.to_host(distance)), reference::distances(graph, 0));
  EXPECT_LE(signals, 50 * graph.vertices);
}

TEST(Listener, MayStopABatchAndLeaveTheEngineFitForUse) {
  const TestGraph graph = grid(3, 60);
  Engine<Gpu> engine(load(graph, kBfsLayouts, {}), few_threads());
  engine.on_round([](const Round& round) {
    if (round.number == 30) throw JobError("stopped");
  });
  EXPECT_THROW(sssp(engine, 0), JobError);
  EXPECT_THROW(bfs(engine, 0), JobError);
  engine.on_round({});
  EXPECT_EQ(all_values(world(), sssp(engine, 7)), reference::distances(graph, 7));
  EXPECT_EQ(all_values(world(), bfs(engine, 7)), reference::depths(graph, 7));
}

struct WithoutItsShortCuts : Gpu {
  using Gpu::Gpu;
  void try_rounds() = delete;
};
struct WithoutTeams : Gpu {
  using Gpu::Gpu;
  void for_each_by_team() = delete;
};
static_assert(detail::BackEnd<Gpu> && !detail::BackEnd<WithoutItsShortCuts> && !detail::BackEnd<WithoutTeams>);

}  // namespace
}  // namespace alhena::test
