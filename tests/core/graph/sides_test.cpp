// A graph's layouts are caches: whatever it was loaded for, and whatever was asked for before, each has all its edges.
#include <gmock/gmock.h>
#include <sys/resource.h>

#include <algorithm>
#include <array>

#include "alhena/core/base/error.hpp"
#include "alhena/core/graph/build_graph.hpp"
#include "alhena/core/graph/write_graph.hpp"
#include "tests/core/graph/sample_graphs.hpp"
#include "tests/support/files.hpp"
#include "tests/support/world.hpp"

namespace alhena::test {
namespace {

using namespace detail;

Layouts layouts_of(unsigned bits) { return {(bits & 1) != 0, (bits & 2) != 0, (bits & 4) != 0, (bits & 8) != 0}; }

// Asks for one of the three layouts of one of the two sides.
std::vector<Record> ask(const Shard& shard, std::size_t side, std::size_t layout) {
  shard.sides.open(side);
  if (layout == 0) return arcs_of(shard, side, *shard.sides.pull(side), false);
  if (layout == 1) return arcs_of(shard, side, *shard.sides.push(side), true);
  return arcs_of(shard, side, lists_of(*shard.sides.sweep(side).tiles, shard.degrees(side)), false);
}

TEST(Sides, GiveEveryLayoutWhateverCameBefore) {
  const Scratch scratch;
  std::array<std::size_t, 6> asked{0, 1, 2, 3, 4, 5};
  for (unsigned number = 0; number < 128; ++number) {
    const Sample graph = sample(number / 32 + 2, 150, 500);
    if (number % 32 == 0) write_alhena(world(), scratch.path("g"), *source_of(world(), graph));
    const LoadOptions options{
        .layouts = layouts_of(number),
        .tuning = {.batch_edges = 97, .stripe_vertices = 64, .tile_sources = 32, .patch_budget = 0}};
    const Graph<> loaded = number % 32 < 16 ? load_graph(world(), scratch.path("g"), options)
                                            : Graph<>(load_shard(world(), *source_of(world(), graph), options));
    for (int step = 0; step < 173; ++step) std::ranges::next_permutation(asked);
    for (const std::size_t next : asked) {
      const std::size_t side = graph.directed ? next % 2 : 0;
      ASSERT_TRUE(ask(shard_of(loaded), side, next / 2) == graph.arcs(side)) << number << ", " << next;
    }
  }
}

TEST(Sides, AreTheSameFromEdgesInOrderOfSource) {
  for (unsigned number = 0; number < 24; ++number) {
    Sample graph = sample(number, 150, number < 20 ? 500 : 40'000);
    graph.directed = true;
    const LoadOptions options{.layouts = layouts_of(number), .tuning = {.batch_edges = number < 20 ? 97U : 35'000U}};
    const auto shard = load_shard(world(), *source_of(world(), graph, kBySource), options);
    EXPECT_EQ(shard->census.came_by_source, world().size() == 1);
    for (std::size_t next = 0; next < 4; ++next)
      ASSERT_TRUE(ask(*shard, next % 2, next / 2) == graph.arcs(next % 2)) << number << ", " << next;
  }
}

TEST(Sides, GiveTheListsMemoryToTheTilesOnlyIfNothingElseWantsThem) {
  const auto takes_memory = [](Layouts layouts, bool is_held) {
    const auto shard = load_shard(world(), *source_of(world(), sample(4, 100, 2000)), {.layouts = layouts});
    std::shared_ptr<const Lists> lists = shard->sides.pull(0);
    const std::uint32_t* const memory = lists->neighbours.data();
    if (!is_held) lists.reset();
    return shard->sides.sweep(0).tiles->edges.data() == memory;
  };
  EXPECT_TRUE(takes_memory({.sweep = true}, false));
  EXPECT_FALSE(takes_memory({.sweep = true}, true));
  EXPECT_FALSE(takes_memory(Layouts::all(), false));
}

#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__) && \
    !defined(__clang__)  // sanitizers must map memory
TEST(Sides, SaySoIfTheirEdgesWereLostForWantOfMemory) {
  const std::vector<Edge<>> edges(1 << 20, {1, 0});
  const Graph<> graph = build_graph(Communicator(), edges, {}, {.layouts = {.sweep = true}});
  rlimit limit{};
  ASSERT_EQ(getrlimit(RLIMIT_AS, &limit), 0);
  const rlimit none{0, limit.rlim_max};
  ASSERT_EQ(setrlimit(RLIMIT_AS, &none), 0);
  EXPECT_ANY_THROW(shard_of(graph).sides.sweep(0));
  setrlimit(RLIMIT_AS, &limit);
  EXPECT_THAT([&] { shard_of(graph).sides.sweep(0); },
              testing::ThrowsMessage<Error>(testing::HasSubstr("Load it again")));
}
#endif

TEST(Sides, SweepInPatchesOnlyWhereEdgesAreNearAndEven) {
  const auto has_patches = [](auto edge_of) {
    std::vector<Edge<>> edges;
    for (VertexId id = 1; id < 200000; ++id) edges.push_back(edge_of(id));
    const HostLayouts forward = shard_of(build_graph(Communicator(), edges)).sides.sweep(0);
    EXPECT_NE(forward.patches == nullptr, forward.tiles == nullptr);
    return forward.patches != nullptr;
  };
  EXPECT_TRUE(has_patches([](VertexId id) { return Edge<>{id - 1, id}; }));
  EXPECT_FALSE(has_patches([](VertexId id) { return Edge<>{id * 7919 % 200000, id}; }));
  EXPECT_FALSE(has_patches([](VertexId id) { return Edge<>{id, id / 8 * 8}; }));
  EXPECT_FALSE(has_patches([](VertexId id) { return Edge<>{id, 0}; }));
}

TEST(Sides, OfBothDirectionsShareTheirArraysOnOneRank) {
  const auto shard = load_shard(world(), *source_of(world(), sample(4, 100, 2000)), {});
  const Sides& sides = shard->sides;
  sides.open(1);
  EXPECT_EQ(sides.pull(0) == sides.push(1) && sides.push(0) == sides.pull(1), world().size() == 1);
}

}  // namespace
}  // namespace alhena::test
