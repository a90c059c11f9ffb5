// Unusual rules on the CPU's special paths, which must treat them as the general ones do.
#include <omp.h>

#include <cmath>
#include <random>

#include "alhena/core/cpu/backend.hpp"
#include "alhena/core/engine/engine.hpp"
#include "alhena/core/graph/build_graph.hpp"
#include "tests/engine/properties.hpp"
#include "tests/support/world.hpp"

namespace alhena::test {
namespace {

using testing::ElementsAre;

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
    EXPECT_THAT((Relay<Min, false, double>::run({.patches = patches}, {NAN, 3, 0, 0}, -1)), ElementsAre(-1, -1, 3, 3));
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
  EXPECT_THAT((Relay<Sum, false, Pair>::run({.patches = true}, {{1, 2}, {-1, -2}, {}, {}}, nothing)),
              ElementsAre(nothing, nothing, Pair{}, Pair{-1, -2}));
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
  Engine<Cpu> engine(load(graph, {.sweep = true, .backward = true}, {.patches = false}));
  const detail::Tiles& tiles = *context_of(engine).backend.layouts(0).tiles;
  EXPECT_GT(tiles.most_staged, 0);
  EXPECT_LT(tiles.most_staged, 4 * graph.vertices);
  auto ids = engine.id_array();
  for (const Direction direction : {Direction::forward, Direction::backward, Direction::both}) {
    auto received = engine.vertex_array(VertexId{7});
    engine.process_edges(Relay<Sum, true, VertexId>{ids.view(), received.view()}, engine.all_vertices(), direction);
    EXPECT_EQ(all_values(world(), engine.to_host(received)), sums_of_neighbours_ids(graph, direction));
  }
}

// None, some or all of the stripes are begun early, before their wave is staged.
TEST(Tiles, GiveTheSameTotalsWheneverTheMirrorsMessagesArrive) {
  using Rule = Relay<Sum, true, VertexId>;
  const TestGraph graph = scattered_graph();
  std::vector<Edge<>> edges;
  for (const TestEdge& edge : graph.edges) edges.push_back({edge.source, edge.target});
  const detail::Tuning tuning{.stripe_vertices = 64, .tile_sources = 64, .patch_budget = 0, .least_staged_sources = 0};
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
}

// The lanes are drawn round a step's few sources, and must still cover every vertex, once.
TEST(Lanes, ChooseAmongVerticesFarFromTheLastStep) {
  const int threads = omp_get_max_threads();
  omp_set_num_threads(3);
  std::vector<Edge<>> edges;
  for (VertexId id = 1; id < 5000; ++id) edges.push_back({id - 1, id});
  Engine<Cpu> engine(build_graph(Communicator(), edges, {}, {.layouts = {.push = true}}));
  const IdView id = engine.ids();
  auto visits = engine.vertex_array(0);
  auto unused = engine.vertex_array(0);
  const auto everyone = engine.select([](Vertex) { return true; }, engine.all_vertices());
  engine.process_edges(Relay<Sum, false, int>{visits.view(), unused.view()},
                       engine.select([id](Vertex vertex) { return id[vertex] / 500 == 4; }, everyone));

  auto& context = context_of(engine);
  const auto is_third = [id, seen = visits.view()](Vertex vertex) { return ++seen[vertex] > 0 && id[vertex] % 3 == 0; };
  context.backend.lanes().choose(is_third, {members_of(everyone).list, everyone.size()}, context.chosen);
  const auto chosen = context.take_chosen();
  EXPECT_EQ(chosen.size(), 1667);
  EXPECT_EQ(engine.process_vertices([id](Vertex vertex) { return id[vertex]; }, chosen), 3 * 1666 * 1667 / 2);
  EXPECT_THAT(all_values(Communicator(), engine.to_host(visits)), testing::Each(1));
  omp_set_num_threads(threads);
}

struct AnyFalse {
  static constexpr bool kTakesAny = true;
  static bool identity() { return true; }
  bool operator()(bool a, bool b) const { return a && b; }
};

TEST(Marks, CarryWhicheverBoolIsNotSilence) {
  const RunSetup pushing{.mode = Mode::sparse, .small_pieces = false};
  EXPECT_THAT((Relay<AnyFalse, true, bool>::run(pushing, {false, false, true, true}, false)),
              ElementsAre(true, true, false, false));
  EXPECT_THAT((Relay<Any, true, bool>::run(pushing, {true, true, false, false}, true)),
              ElementsAre(false, false, true, true));
}

}  // namespace
}  // namespace alhena::test
