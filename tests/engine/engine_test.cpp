// The contract of process_edges and process_vertices, and how a graph is shared.
#include <algorithm>
#include <random>

#include "alhena/core/base/error.hpp"
#include "tests/engine/properties.hpp"
#include "tests/support/world.hpp"

namespace alhena::test {
namespace {

using testing::AllOf;
using testing::Each;
using testing::Ge;
using testing::HasSubstr;
using testing::Le;
using testing::ThrowsMessage;

// What the rule's `along` makes of each message that reaches each target.
std::vector<std::vector<double>> arrivals(const TestGraph& graph, const StepCase& step) {
  std::vector<std::vector<double>> arrived(graph.vertices);
  const auto deliver = [&](VertexId from, VertexId to, const TestEdge& arc) {
    const auto value = static_cast<double>(step.values[from]);
    const bool is_sum = step.rule == StepRule::sum || step.rule == StepRule::sum_to_all;
    const double message = is_sum                         ? value * static_cast<int>(arc.weight)
                           : step.rule == StepRule::least ? value + arc.weight
                           : step.rule == StepRule::any   ? static_cast<double>(from)
                                                          : value * toll_of(arc).factor + toll_of(arc).fee;
    if (step.active[from] && !(is_sum && message == 0)) arrived[to].push_back(message);
  };
  for (const TestEdge& arc : graph.arcs()) {
    if (step.direction != Direction::backward || !graph.directed) deliver(arc.source, arc.target, arc);
    if (step.direction != Direction::forward && graph.directed) deliver(arc.target, arc.source, arc);
  }
  return arrived;
}

double combined(StepRule rule, const std::vector<double>& messages, double got) {
  const auto [least, greatest] = std::minmax_element(messages.begin(), messages.end());
  switch (rule) {
    case StepRule::least: return *least;
    case StepRule::any: return std::ranges::count(messages, got) > 0 ? got : -1;
    case StepRule::span_with_tolls: return 1000 * static_cast<double>(messages.size()) + *greatest - *least;
    default: return std::accumulate(messages.begin(), messages.end(), 0.0);
  }
}

std::string check_step(StepRule rule, const TestGraph& graph, RunSetup setup, std::uint64_t seed) {
  std::mt19937_64 random(seed);
  StepCase step{rule, static_cast<Direction>(random() % 3)};
  const std::uint64_t active_share = std::array{1, 2, 20}[random() % 3];
  for (VertexId id = 0; id < graph.vertices; ++id) {
    step.values.push_back(static_cast<std::int64_t>(random() % 5) - 2);
    step.active.push_back(random() % active_share == 0);
  }
  setup.layouts = Layouts{random() % 2 == 0, random() % 2 == 0, random() % 2 == 0, random() % 2 == 0};
  const StepOutcome got = ON_DEVICE(step)(graph, setup, step);

  StepOutcome expected{};
  const std::vector<std::vector<double>> arrived = arrivals(graph, step);
  for (VertexId id = 0; id < graph.vertices; ++id) {
    const bool is_wanted = (rule != StepRule::least && rule != StepRule::any) || step.values[id] % 3 != 0;
    const bool is_called = is_wanted && (rule == StepRule::sum_to_all || !arrived[id].empty());
    expected.slots_called.push_back((is_called ? 1 : 0) +
                                    (rule == StepRule::sum && step.active[id] ? kCountedSignal : 0));
    expected.received.push_back(is_called ? combined(rule, arrived[id], got.received[id]) : 0);
    expected.chosen.push_back(is_called && step.values[id] % 2 == 0 ? 1 : 0);
    expected.chosen_count += expected.chosen.back();
  }
  return difference(got.slots_called, expected.slots_called) + difference(got.received, expected.received) +
         difference(got.chosen, expected.chosen) +
         (got.chosen_count == expected.chosen_count ? "" : "wrong frontier size");
}

void check_steps(StepRule rule) {
  for_random_graphs([=](const TestGraph& graph, const RunSetup& setup, std::uint64_t seed) {
    return check_step(rule, graph, setup, seed);
  });
}

TEST(Step, CallsASlotOnceForMessagesEvenIfTheyCancel) { check_steps(StepRule::sum); }
TEST(Step, GivesEveryTargetTheIdentityIfAsked) { check_steps(StepRule::sum_to_all); }
TEST(Step, SkipsTheTargetsThatARuleDoesNotWant) { check_steps(StepRule::least); }
TEST(Step, GivesOneOfTheMessagesWhereAnyWillDo) { check_steps(StepRule::any); }
TEST(Step, CombinesStructsOverAUsersOwnEdgeData) { check_steps(StepRule::span_with_tolls); }

TEST(Step, SharesAHubAmongThreadsAndWarps) {
  TestGraph star{.vertices = any_rank_uses_gpu() ? 1500U : 40000U, .directed = false};
  for (VertexId leaf = 1; leaf < star.vertices; ++leaf) star.edges.push_back({0, leaf});
  for (const Mode mode : {Mode::sparse, Mode::dense}) {
    const StepCase step{StepRule::sum, Direction::forward, std::vector<std::int64_t>(star.vertices, 1),
                        std::vector<bool>(star.vertices, true)};
    std::vector<double> expected(star.vertices, 1);
    expected[0] = static_cast<double>(star.vertices - 1);
    EXPECT_EQ(difference(ON_DEVICE(step)(star, {.mode = mode, .small_pieces = false}, step).received, expected), "");
  }
}

// Each patch has several runs, and a halo from the rows above and below it.
TEST(Step, SweepsAMeshInPatches) {
  constexpr VertexId kWidth = 101;
  TestGraph mesh{.vertices = any_rank_uses_gpu() ? 707U : 70700U};
  for (VertexId id = kWidth; id < mesh.vertices; ++id) {
    mesh.edges.push_back({id - kWidth, id});
    if (id % 3 > 0) mesh.edges.push_back({id, id - kWidth});
    if (id % 5 > 0) mesh.edges.push_back({id, id - 1});
  }
  for (const Direction direction : {Direction::forward, Direction::both}) {
    StepCase step{StepRule::sum_to_all, direction, {}, std::vector<bool>(mesh.vertices, true)};
    for (VertexId id = 0; id < mesh.vertices; ++id) step.values.push_back(static_cast<std::int64_t>(id % 97));
    std::vector<double> expected;
    for (const std::vector<double>& messages : arrivals(mesh, step))
      expected.push_back(combined(step.rule, messages, 0));
    EXPECT_EQ(difference(ON_DEVICE(step)(mesh, {.small_pieces = false, .patches = true}, step).received, expected), "");
  }
}

TEST(Step, GoesBackwardWithoutThatLayout) {
  const StepCase step{StepRule::sum, Direction::backward, {1, 1}, {true, true}};
  EXPECT_THAT(ON_DEVICE(step)(path(2), {.layouts = Layouts{.push = true}}, step).received, testing::ElementsAre(1, 0));
}

TEST(Vertices, AreCountedSummedAndComparedOverAllRanks) {
  const TestGraph graph = random_graph(5, any_rank_uses_gpu() ? 700 : 70000, 2000);
  const VertexSummary summary = ON_DEVICE(summarise_vertices)(graph, {});
  std::vector<std::uint32_t> in_degrees(graph.vertices);
  for (const TestEdge& arc : graph.arcs()) ++in_degrees[arc.target];
  EXPECT_EQ(summary.odd_ids, graph.vertices / 2);
  EXPECT_EQ(summary.sum_of_odd_ids, graph.vertices * graph.vertices / 4);
  EXPECT_EQ(summary.greatest_id, graph.vertices - 1);
  EXPECT_EQ(summary.in_degrees, in_degrees);
}

// A path of 30 vertices leads to a hub of 200 leaves, each of which links to 5 others.
TestGraph path_to_a_crowd() {
  TestGraph graph = path(30);
  graph.vertices = 230;
  for (VertexId leaf = 0; leaf < 200; ++leaf) {
    graph.edges.push_back({29, 30 + leaf});
    for (VertexId other = 1; other <= 5; ++other) graph.edges.push_back({30 + leaf, 30 + (leaf + other) % 200});
  }
  return graph;
}

TEST(Mode, FollowsTheActiveEdgesUnlessForced) {
  const auto steps = [](Mode mode) {
    const Workings workings = ON_DEVICE(search)(path_to_a_crowd(), {.mode = mode});
    EXPECT_EQ(workings.rounds_heard, 31);
    return std::pair<int, int>(workings.sparse_steps, workings.dense_steps);
  };
  EXPECT_EQ(steps(Mode::automatic), std::pair(30, 1));  // the hub pushes, since each leaf would have to be pulled
  EXPECT_EQ(steps(Mode::sparse), std::pair(31, 0));
  EXPECT_EQ(steps(Mode::dense), std::pair(0, 31));
}

// Vertex 0 leads to a tenth of the 1,000 vertices, by a tree. Each of those has 8 edges to the others, as each other
// has, so no vertex is a hub. Pulling from that tenth would read nearly every edge.
TEST(Mode, PushesOnWhereASearchWouldFindFewSpeakersAndNoHubs) {
  TestGraph graph{.vertices = 1000};
  for (VertexId id = 1; id <= 110; ++id) graph.edges.push_back({(id - 1) / 10, id});
  for (VertexId id = 11; id < 1000; ++id) {
    for (VertexId i = 0; i < 8; ++i) graph.edges.push_back({id, 111 + (8 * id + i) % 889});
  }
  EXPECT_GE(ON_DEVICE(search)(graph, {}).sparse_steps, 3);
}

std::vector<double> edges_of_ranks(const TestGraph& graph, const RunSetup& setup) {
  const HostArray<EdgeCount> edges = world().all_gather(shard_of(load(graph, {.sweep = true}, setup)).stored_arcs);
  return {edges.begin(), edges.end()};
}

TEST(Partition, SplitsEvenASmallGraph) { EXPECT_THAT(edges_of_ranks(path(13), {}), Each(Ge(12 / world().size() - 1))); }

TEST(Partition, BalancesEdgesAndNotVertices) {
  TestGraph graph{.vertices = 200};
  for (VertexId target = 0; target < 200; ++target) graph.edges.insert(graph.edges.end(), target, {0, target});
  const double even = 19900.0 / world().size();
  EXPECT_THAT(edges_of_ranks(graph, {}), Each(AllOf(Ge(0.92 * even), Le(1.08 * even))));
}

TEST(Partition, FollowsTheShares) {
  RunSetup setup;
  for (int rank = 0; rank < world().size(); ++rank) setup.shares.push_back(rank + 1);
  const std::vector<double> edges = edges_of_ranks(path(1201), setup);
  const double unit = 2400.0 / (world().size() * (world().size() + 1));
  for (int rank = 0; rank < world().size(); ++rank) EXPECT_NEAR(edges[rank], (rank + 1) * unit, 2);
  setup.shares.push_back(1);
  EXPECT_THAT([&] { edges_of_ranks(path(3), setup); }, ThrowsMessage<JobError>(HasSubstr("give one for each")));
}

}  // namespace
}  // namespace alhena::test
