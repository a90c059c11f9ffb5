// Unusual rules on the CPU's special paths, which must treat them as the general ones do.
#include <cmath>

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

// Each vertex of a path gets the id before its own, whether none, some or all of the stripes are begun early.
TEST(Tiles, GiveTheSameTotalsWheneverTheMirrorsMessagesArrive) {
  using Rule = Relay<Sum, true, VertexId>;
  std::vector<Edge<>> edges;
  std::vector<VertexId> expected{0};
  for (VertexId id = 1; id < 1000; ++id) {
    edges.push_back({id - 1, id});
    expected.push_back(id - 1);
  }
  Engine<Cpu> engine(build_graph(Communicator(), edges, {}, {.tuning = {.stripe_vertices = 64, .patch_budget = 0}}));
  auto& context = context_of(engine);
  detail::Sweeper& sweeper = context.backend.sweeper();
  auto ids = engine.id_array();
  for (const int polls : {0, 3, 1000, 0}) {
    auto received = engine.vertex_array(VertexId{7});
    const Rule rule{ids.view(), received.view()};
    SlowTransfer transfer(polls);
    sweeper.deliver_tiles<Weight>(*context.backend.layouts(0).tiles, ids.view().data(), &transfer,
                                  context.inbox<Rule>(sweeper.tile_inbox_size(1000)), rule,
                                  detail::CallSlot<Rule>{rule}, context.chosen);
    EXPECT_TRUE(transfer.was_awaited);
    EXPECT_EQ(all_values(Communicator(), engine.to_host(received)), expected);
  }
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
