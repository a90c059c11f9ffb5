// The CPU's paths through a step. Each must be taken, and must treat any rule as the general ones do.
#include <cmath>
#include <random>

#include "alhena/core/cpu/backend.hpp"
#include "alhena/core/engine/engine.hpp"
#include "alhena/core/graph/build_graph.hpp"
#include "tests/engine/properties.hpp"
#include "tests/engine/threads.hpp"
#include "tests/support/world.hpp"

namespace alhena::test {
namespace {

using detail::Path;
using testing::ElementsAre;

std::uint64_t times_taken(const detail::PathLog& log, Path path) {
  return log.counts()[static_cast<std::size_t>(path)];
}

// Ranks that own none of a small graph's edges may go another way.
bool some_rank_took(const detail::PathLog& log, Path path) { return world().any(times_taken(log, path) > 0); }

// Sends sent[id] along 0>2, 1>2 and 1>3, and returns what each slot got, or `nothing`.
template <class Combiner, bool kToAll, class T>
struct Relay {
  using Message = T;
  using Combine = Combiner;
  static constexpr bool kEveryTarget = kToAll;

  View<T> value;
  View<T> received;

  T signal(Vertex source) const { return value[source]; }
  void slot(Vertex target, T message) const { received[target] = message; }

  static std::vector<T> run(const RunSetup& setup, const std::vector<T>& sent, T nothing) {
    Engine<Cpu> engine(load({.vertices = 4, .edges = {{0, 2}, {1, 2}, {1, 3}}}, Layouts::all(), setup));
    auto values = engine.from_host(engine.values_of([&, id = engine.ids()](Vertex v) -> T { return sent[id[v]]; }));
    auto results = engine.vertex_array(nothing);
    engine.process_edges(Relay{values.view(), results.view()}, engine.all_vertices());
    return all_values(world(), engine.to_host(results));
  }
};

TEST(Patches, LetMinPassOverANaN) {
  for (const bool patches : {false, true}) {
    detail::PathLog log;
    EXPECT_THAT((Relay<Min, false, double>::run({.patches = patches, .paths = {&log}}, {NAN, 3, 0, 0}, -1)),
                ElementsAre(-1, -1, 3, 3));
    EXPECT_EQ(some_rank_took(log, Path::patches), patches && world().size() == 1);  // they hold no mirrors
  }
}

struct Pair {
  double x = 0;
  double y = 0;
  Pair operator+(Pair other) const { return {x + other.x, y + other.y}; }
  bool operator==(const Pair&) const = default;
};

TEST(Patches, DeliverStructsThatCancel) {
  const Pair nothing{9, 9};
  detail::PathLog log;
  EXPECT_THAT((Relay<Sum, false, Pair>::run({.patches = true, .paths = {&log}}, {{1, 2}, {-1, -2}, {}, {}}, nothing)),
              ElementsAre(nothing, nothing, Pair{}, Pair{-1, -2}));
  EXPECT_EQ(some_rank_took(log, Path::patches), world().size() == 1);
}

struct SlowTransfer final : detail::Transfer {
  explicit SlowTransfer(int polls) : polls_left(polls) {}
  bool poll() override { return polls_left-- <= 0; }
  void wait() override { was_awaited = true; }

  int polls_left;
  bool was_awaited = false;
};

// Under the small tuning, nearly all of its tiles are thin, and they fill several waves.
TestGraph scattered_graph() {
  TestGraph graph{.vertices = 4000};
  std::mt19937 random(1);  // the same graph on every rank
  for (int i = 0; i < 24000; ++i) graph.edges.push_back({random() % graph.vertices, random() % graph.vertices});
  return graph;
}

std::vector<VertexId> sums_of_neighbours_ids(const TestGraph& graph, Direction direction) {
  std::vector<VertexId> sums(graph.vertices);
  for (const TestEdge& edge : graph.edges) {
    if (direction != Direction::backward) sums[edge.target] += edge.source;
    if (direction != Direction::forward) sums[edge.source] += edge.target;
  }
  return sums;
}

TEST(Waves, StageThinTilesInLittleRoomAndChangeNoTotal) {
  const TestGraph graph = scattered_graph();
  detail::PathLog log;
  Engine<Cpu> engine(load(graph, {.sweep = true, .backward = true}, {.patches = false, .paths = {&log}}));
  const detail::Tiles& tiles = *context_of(engine).backend.layouts(0).tiles;
  EXPECT_GT(tiles.most_staged, 0);
  EXPECT_LT(tiles.most_staged, 4 * graph.vertices);
  auto ids = engine.id_array();
  for (const Direction direction : {Direction::forward, Direction::backward, Direction::both}) {
    auto received = engine.vertex_array(VertexId{7});
    engine.process_edges(Relay<Sum, true, VertexId>{ids.view(), received.view()}, engine.all_vertices(), direction);
    EXPECT_EQ(all_values(world(), engine.to_host(received)), sums_of_neighbours_ids(graph, direction));
  }
  EXPECT_GT(times_taken(log, Path::staged_tiles), 0);
}

template <class T>
void expect_sums_from_tiles_of_several_groups() {
  const TestGraph graph = scattered_graph();
  std::vector<Edge<>> edges;
  for (const TestEdge& edge : graph.edges) edges.push_back({edge.source, edge.target});
  const detail::Tuning tuning{.stripe_vertices = 64, .tile_sources = 512, .patch_budget = 0, .least_staged_sources = 0};
  Engine<Cpu> engine(build_graph(Communicator(), edges, {}, {.layouts = {.sweep = true}, .tuning = tuning}));
  const detail::Tile& first = context_of(engine).backend.layouts(0).tiles->stripes[0].tiles[0];
  EXPECT_TRUE(first.staged_at && first.edges.size() > 2 * detail::kStagedAtOnce);
  auto ids = engine.from_host(engine.values_of([id = engine.ids()](Vertex v) { return static_cast<T>(id[v]); }));
  auto received = engine.vertex_array(T{7});
  engine.process_edges(Relay<Sum, true, T>{ids.view(), received.view()}, engine.all_vertices());
  const std::vector<VertexId> sums = sums_of_neighbours_ids(graph, Direction::forward);
  EXPECT_EQ(all_values(Communicator(), engine.to_host(received)), std::vector<T>(sums.begin(), sums.end()));
}

TEST(Waves, StageWholeGroupsOfMessagesAndTheRest) {
  expect_sums_from_tiles_of_several_groups<float>();
  expect_sums_from_tiles_of_several_groups<VertexId>();
}

// None, some or all of the stripes are begun early, before their wave is staged.
TEST(Tiles, GiveTheSameTotalsWheneverTheMirrorsMessagesArrive) {
  using Rule = Relay<Sum, true, VertexId>;
  const TestGraph graph = scattered_graph();
  std::vector<Edge<>> edges;
  for (const TestEdge& edge : graph.edges) edges.push_back({edge.source, edge.target});
  detail::PathLog log;
  const detail::Tuning tuning{
      .stripe_vertices = 64, .tile_sources = 64, .patch_budget = 0, .least_staged_sources = 0, .paths = {&log}};
  Engine<Cpu> engine(build_graph(Communicator(), edges, {}, {.layouts = {.sweep = true}, .tuning = tuning}));
  auto& context = context_of(engine);
  const detail::Tiles& tiles = *context.backend.layouts(0).tiles;
  EXPECT_GT(tiles.waves.size(), 1);
  detail::Sweeper& sweeper = context.backend.sweeper();
  auto ids = engine.id_array();
  for (const int polls : {0, 3, 1000, 0}) {
    auto received = engine.vertex_array(VertexId{7});
    const Rule rule{ids.view(), received.view()};
    SlowTransfer transfer(polls);
    sweeper.deliver_tiles<Weight>(tiles, ids.view().data(), &transfer,
                                  context.inbox<Rule>(sweeper.tile_inbox_size(graph.vertices)), rule,
                                  detail::CallSlot<Rule>{rule}, context.chosen);
    EXPECT_TRUE(transfer.was_awaited);
    EXPECT_EQ(all_values(Communicator(), engine.to_host(received)), sums_of_neighbours_ids(graph, Direction::forward));
  }
  EXPECT_GE(times_taken(log, Path::early_tiles), 2);
}

// The lanes are drawn round a step's few sources, and must still cover every vertex, once.
TEST(Lanes, ChooseAmongVerticesFarFromTheLastStep) {
  const Threads threads(3);
  std::vector<Edge<>> edges;
  for (VertexId id = 1; id < 5000; ++id) edges.push_back({id - 1, id});
  detail::PathLog log;
  const detail::Tuning tuning{.least_sources_per_lane = 1, .paths = {&log}};
  Engine<Cpu> engine(build_graph(Communicator(), edges, {}, {.layouts = {.push = true}, .tuning = tuning}));
  const IdView id = engine.ids();
  auto unused = engine.vertex_array(0);
  const auto everyone = engine.select([](Vertex) { return true; }, engine.all_vertices());
  const auto few = engine.select([id](Vertex vertex) { return id[vertex] / 500 == 4; }, everyone);

  auto visits = engine.vertex_array(0);
  engine.process_edges(Relay<Sum, false, int>{visits.view(), unused.view()}, few);
  const auto is_third = [id, seen = visits.view()](Vertex v) { return ++seen[v] > 0 && id[v] % 3 == 0; };
  const auto chosen = engine.select(is_third, everyone);
  ASSERT_EQ(chosen.size(), 1667);
  ASSERT_EQ(engine.process_vertices([id](Vertex vertex) { return id[vertex]; }, chosen), 3 * 1666 * 1667 / 2);
  ASSERT_THAT(all_values(Communicator(), engine.to_host(visits)), testing::Each(1));
  EXPECT_EQ(times_taken(log, Path::lane_select), 1);
}

struct AnyFalse {
  static constexpr bool kTakesAny = true;
  static bool identity() { return true; }
  bool operator()(bool a, bool b) const { return a && b; }
};

TEST(Marks, CarryWhicheverBoolIsNotSilence) {
  const Threads threads(1);
  detail::PathLog log;
  const RunSetup pushing{.mode = Mode::sparse, .small_pieces = false, .paths = {&log}};
  EXPECT_THAT((Relay<AnyFalse, true, bool>::run(pushing, {false, false, true, true}, false)),
              ElementsAre(true, true, false, false));
  EXPECT_TRUE(some_rank_took(log, Path::bitmap_push));
  EXPECT_THAT((Relay<Any, true, bool>::run(pushing, {true, true, false, false}, true)),
              ElementsAre(false, false, true, true));
}

// One step from every vertex of a graph on this process alone, along a path that is open or closed.
struct Route {
  Path path;
  Mode mode;
  Layouts layouts;
  bool has_patches = false;
};

template <class Rule>
void expect_taken(const Route& route, bool is_closed, const std::vector<VertexId>& expected) {
  SCOPED_TRACE(detail::kPathNames[static_cast<std::size_t>(route.path)]);
  using T = typename Rule::Message;
  const Threads threads(3);
  std::vector<Edge<>> edges;
  for (const TestEdge& edge : scattered_graph().edges) edges.push_back({edge.source, edge.target});
  detail::PathLog log;
  const detail::Tuning tuning{.stripe_vertices = 64,
                              .tile_sources = 64,
                              .patch_budget = route.has_patches ? 1000000U : 0U,
                              .least_sources_per_lane = route.path == Path::lane_push ? 1U : 1000000U,
                              .least_staged_sources = 0,
                              .paths = {&log, is_closed ? std::optional(route.path) : std::nullopt}};
  Engine<Cpu> engine(
      build_graph(Communicator(), edges, {}, {.layouts = route.layouts, .mode = route.mode, .tuning = tuning}));
  auto sent = engine.from_host(engine.values_of([id = engine.ids()](Vertex v) { return static_cast<T>(id[v]); }));
  auto received = engine.vertex_array(T{});
  const auto listed = engine.select([](Vertex) { return true; }, engine.all_vertices());
  engine.process_edges(Rule{{sent.view(), received.view()}}, listed);
  const std::vector<T> wanted(expected.begin(), expected.end());
  EXPECT_EQ(all_values(Communicator(), engine.to_host(received)), wanted);
  EXPECT_EQ(times_taken(log, route.path) > 0, !is_closed);
}

struct SumIds : Relay<Sum, true, VertexId> {
  static constexpr bool kPureSignal = true;
};
struct SumIdsIfAny : Relay<Sum, false, VertexId> {};
struct HearAny : Relay<Any, true, bool> {};

TEST(Paths, AreTakenAndGiveTheSameAnswerAsTheWayRoundThem) {
  const std::vector<VertexId> sums = sums_of_neighbours_ids(scattered_graph(), Direction::forward);
  const Route general[] = {{Path::push, Mode::sparse, {.push = true}},
                           {Path::pull, Mode::dense, {.pull = true}},
                           {Path::tiles, Mode::dense, {.sweep = true}}};
  for (const Route& route : general) expect_taken<SumIds>(route, false, sums);
  for (const bool is_closed : {false, true}) {
    expect_taken<HearAny>({Path::bitmap_push, Mode::sparse, {.push = true}}, is_closed, sums);
    expect_taken<SumIdsIfAny>({Path::lane_push, Mode::sparse, {.push = true}}, is_closed, sums);
    expect_taken<SumIds>({Path::staged_tiles, Mode::dense, {.sweep = true}}, is_closed, sums);
    expect_taken<SumIds>({Path::patches, Mode::dense, {.sweep = true}, true}, is_closed, sums);
    expect_taken<SumIds>({Path::fused_slots, Mode::dense, {.sweep = true}}, is_closed, sums);
    expect_taken<SumIdsIfAny>({Path::fused_slots, Mode::dense, {.pull = true}}, is_closed, sums);
    expect_taken<SumIds>({Path::fused_signals, Mode::dense, {.sweep = true}, true}, is_closed, sums);
  }
}

}  // namespace
}  // namespace alhena::test
