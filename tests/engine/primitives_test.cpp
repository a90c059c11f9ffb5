// What the built-in algorithms' answers do not show of the primitives. These are written once for both back ends.
#include <numeric>

#include "alhena/core/cpu/backend.hpp"
#include "alhena/core/engine/addressed.hpp"
#include "alhena/core/engine/bucketed_frontier.hpp"
#include "alhena/core/engine/local_graph.hpp"
#include "tests/engine/properties.hpp"
#include "tests/support/world.hpp"

namespace alhena::test {
namespace {

// One bucket at a time waits, and has no edges. If that widened the buckets, a search of a road map would run away
// into relaxing every vertex many times over.
TEST(Buckets, KeepTheirWidthWhileNoVertexWaitsLong) {
  Engine<Cpu> engine(load({.vertices = 8}, {.push = true}, {}));
  const auto priority = [id = engine.ids()](Vertex vertex) { return 100.0 * static_cast<double>(id[vertex]); };
  BucketedFrontier buckets(engine, priority, 1);
  for (VertexId id = 0; id < 8; ++id) {
    EXPECT_EQ(buckets.next(engine.only(id)).size(), 1);
    EXPECT_EQ(buckets.limit(), 100 * id + 1);
  }
}

TEST(Buckets, WidenWhileManyVerticesWait) {
  Engine<Cpu> engine(load({.vertices = 1000}, {.push = true}, {}));
  BucketedFrontier buckets(
      engine, [id = engine.ids()](Vertex vertex) { return static_cast<double>(id[vertex]); }, 1);
  std::vector<VertexId> sizes;
  for (auto bucket = buckets.next(engine.all_vertices()); !bucket.empty(); bucket = buckets.next({})) {
    sizes.push_back(bucket.size());
  }
  EXPECT_EQ(std::reduce(sizes.begin(), sizes.end()), 1000);
  EXPECT_LE(sizes.size(), 10);
}

TEST(Fetch, AnswersEveryAskerOfARepeatedAddress) {
  Engine<Cpu> engine(load(path(100), {.push = true}, {}));
  auto values = engine.id_array();
  const auto address_of = [id = engine.ids()](Vertex vertex) { return 99 - id[vertex] / 7 % 3 * 40; };
  fetch(engine, values.view(), values.view(), address_of, engine.all_vertices());
  std::vector<VertexId> expected;
  for (VertexId id = 0; id < 100; ++id) expected.push_back(99 - id / 7 % 3 * 40);
  EXPECT_EQ(all_values(world(), engine.move_to_host(std::move(values))), expected);
}

// The hub of a star changes the vertices' order, and a path's stays.
TEST(Results, ComeInIdOrderAndLeaveOutMirrors) {
  TestGraph star{.vertices = 100};
  for (VertexId leaf = 0; leaf < 99; ++leaf) star.edges.push_back({99, leaf});
  std::vector<VertexId> expected(100);
  std::iota(expected.begin(), expected.end(), 0);
  for (const TestGraph& graph : {star, path(100)}) {
    Engine<Cpu> engine(load(graph, {.pull = true, .push = true}, {}));
    EXPECT_EQ(all_values(world(), engine.move_to_host(LocalGraph(engine).id_array())), expected);
    EXPECT_EQ(all_values(world(), engine.values_of([id = engine.ids()](Vertex v) { return id[v]; })), expected);
  }
}

}  // namespace
}  // namespace alhena::test
