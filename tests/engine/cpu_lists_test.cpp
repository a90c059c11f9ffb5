// Steps over lists on the CPU, on graphs large enough to fill several bins, batches and bitmaps. Each is compared with
// a plain loop over the edges.
#include <gmock/gmock.h>

#include <map>
#include <numeric>
#include <random>

#include "alhena/algorithms/bfs.hpp"
#include "alhena/algorithms/cc.hpp"
#include "alhena/core/base/key_merger.hpp"
#include "alhena/core/cpu/backend.hpp"
#include "alhena/core/graph/build_graph.hpp"
#include "tests/engine/graphs.hpp"
#include "tests/engine/threads.hpp"
#include "tests/support/world.hpp"

namespace alhena::test {
namespace {

using detail::Path;

// Its size is no multiple of a block, a word or a batch. A fifth of the edges meet at a few hubs, if it has any.
TestGraph small_world(bool has_hubs, std::size_t edges = 300'000) {
  TestGraph graph{.vertices = 70'001};
  std::mt19937 random(1);  // the same graph on every rank
  const auto end = [&] { return has_hubs && random() % 10 == 0 ? random() % 7 * 9001 : random() % graph.vertices; };
  while (graph.edges.size() < edges) graph.edges.push_back({end(), end()});
  return graph;
}

Graph<> build(const TestGraph& graph, const LoadOptions& options) {
  std::vector<Edge<>> mine;
  for (std::size_t i = world().rank(); i < graph.edges.size(); i += world().size())
    mine.push_back({graph.edges[i].source, graph.edges[i].target});
  return build_graph(world(), mine, {.vertices = graph.vertices}, options);
}

// Sums may cancel, some sources are silent, and a third of the targets are not wanted.
template <class Combiner, class T>
struct Hear {
  using Message = T;
  using Combine = Combiner;

  IdView id;
  View<int> heard;
  View<int> calls;

  static T message_of(VertexId source) { return static_cast<T>(static_cast<int>(source % 5) - 2); }
  T signal(Vertex source) const { return message_of(id[source]); }
  bool wants(Vertex target) const { return id[target] % 3 != 0; }
  bool slot(Vertex target, T message) const {
    heard[target] = message;
    return ++calls[target] > 0;
  }
};

template <class Rule>
void expect_step(Engine<Cpu>& engine, const TestGraph& graph, VertexId one_in, Direction direction) {
  std::vector<int> totals(graph.vertices);
  std::vector<int> arrivals(graph.vertices);
  const auto carry = [&](VertexId source, VertexId target) {
    if (source % one_in != 0 || target % 3 == 0 || source % 5 == 2) return;
    totals[target] =
        typename Rule::Combine{}(static_cast<typename Rule::Message>(totals[target]), Rule::message_of(source));
    arrivals[target] = 1;
  };
  for (const TestEdge& edge : graph.edges) {
    carry(edge.source, edge.target);
    if (direction == Direction::both) carry(edge.target, edge.source);
  }
  auto heard = engine.vertex_array(0);
  auto calls = engine.vertex_array(0);
  const auto active =
      engine.select([&, id = engine.ids()](Vertex v) { return id[v] % one_in == 0; }, engine.all_vertices());
  const auto chosen = engine.process_edges(Rule{engine.ids(), heard.view(), calls.view()}, active, direction);
  EXPECT_EQ(chosen.size(), std::accumulate(arrivals.begin(), arrivals.end(), 0));
  EXPECT_TRUE(all_values(world(), engine.to_host(heard)) == totals);
  EXPECT_TRUE(all_values(world(), engine.to_host(calls)) == arrivals);
}

// One engine takes long and short steps in turn, so each must leave nothing behind.
void expect_steps(Mode mode, const detail::Tuning& tuning) {
  const TestGraph graph = small_world(true);
  Engine<Cpu> engine(build(graph, {.layouts = {.pull = true, .push = true}, .mode = mode, .tuning = tuning}));
  for (const auto& [one_in, threads] : {std::pair(1, 3), {3001, 1}, {7, 1}, {211, 2}, {50'000, 3}}) {
    const Threads team(threads);
    for (const Direction direction : {Direction::forward, Direction::both}) {
      SCOPED_TRACE(testing::Message() << "one source in " << one_in << ", direction " << static_cast<int>(direction));
      expect_step<Hear<Sum, int>>(engine, graph, one_in, direction);
      expect_step<Hear<Any, bool>>(engine, graph, one_in, direction);
    }
  }
}

TEST(Bins, GiveEachTargetItsMessagesOnce) { expect_steps(Mode::sparse, {.least_binned_messages = 1 << 20}); }
TEST(Bins, SpillWhenTheyAreFull) { expect_steps(Mode::sparse, {.least_binned_messages = 1000}); }
TEST(Bins, StandInForBitmaps) { expect_steps(Mode::sparse, {.paths = {.closed = Path::bitmap_push}}); }
TEST(Pulls, GiveEachTargetItsMessagesOnce) { expect_steps(Mode::dense, {}); }
TEST(Pulls, CanLeaveTheSlotsForLater) { expect_steps(Mode::dense, {.paths = {.closed = Path::fused_slots}}); }

TEST(Lanes, RunTheSlotsOfARuleThatSettlesOnceEach) {
  struct CountedReach : detail::ReachLevel {
    View<int> calls;
    bool slot(Vertex target, bool) const { return ++calls[target] > 0 && ReachLevel::slot(target, true); }
  };
  constexpr VertexId kSide = 90;
  TestGraph graph{.vertices = kSide * kSide};
  std::vector<std::uint32_t> depths;
  for (VertexId id = 0; id < graph.vertices; ++id) {
    if (id % kSide > 0) graph.edges.insert(graph.edges.end(), {{id - 1, id}, {id, id - 1}});
    if (id >= kSide) graph.edges.insert(graph.edges.end(), {{id - kSide, id}, {id, id - kSide}});
    depths.push_back(static_cast<std::uint32_t>(id % kSide + id / kSide));
  }
  const Threads threads(3);
  for (const std::size_t least_sources : {1, 10, 1000}) {  // all steps are shared, the longer ones, or none
    Engine<Cpu> engine(build(graph, {.layouts = {.push = true}, .tuning = {.least_sources_per_lane = least_sources}}));
    auto depth = engine.vertex_array(kUnreached);
    auto calls = engine.vertex_array(0);
    engine.fill(depth, 0, engine.only(0));
    engine.fill(calls, 1, engine.only(0));
    engine.traverse(
        [&](std::uint32_t level) {
          return CountedReach{{depth.view(), level}, calls.view()};
        },
        engine.only(0));
    EXPECT_TRUE(all_values(world(), engine.to_host(depth)) == depths);
    EXPECT_THAT(all_values(world(), engine.to_host(calls)), testing::Each(1));
  }
}

// With many edges the first vertices decide the largest component. With few there is none, or it forms late.
TEST(Components, AreTheSameHoweverSoonTheLargestForms) {
  for (const auto& [has_hubs, edges] :
       {std::pair(true, 400'000), {false, 600'000}, {false, 300'000}, {true, 60'000}, {false, 30'000}}) {
    const TestGraph graph = small_world(has_hubs, edges);
    std::vector<VertexId> names(graph.vertices);
    std::iota(names.begin(), names.end(), 0);
    const auto name_of = [&](VertexId id) {
      while (names[id] != id) id = names[id] = names[names[id]];
      return id;
    };
    for (const TestEdge& edge : graph.edges) {
      const auto [least, greatest] = std::minmax({name_of(edge.source), name_of(edge.target)});
      names[greatest] = least;
    }
    for (VertexId id = 0; id < graph.vertices; ++id) names[id] = name_of(id);
    const Threads threads(3);
    Engine<Cpu> engine(build(graph, {.layouts = kComponentsLayouts}));
    EXPECT_TRUE(all_values(world(), connected_components(engine)) == names) << edges << " edges";
  }
}

// Each rank's part of a star has a name of its own, and the leaves have their only edge on the centre's rank.
TEST(Components, JoinAStarAcrossRanksWithOneIdForEachMirror) {
  TestGraph graph{.vertices = 3000};
  for (VertexId leaf = 0; leaf + 1 < graph.vertices; ++leaf) graph.edges.push_back({leaf, graph.vertices - 1});
  Engine<Cpu> engine(build(graph, {.layouts = kComponentsLayouts}));
  DisjointSets sets(engine);
  int rounds = 0;
  const std::uint64_t before = engine.communicator().bytes_sent();
  sets.join_edges([&](const Round&) { ++rounds; });
  const std::uint64_t sent = engine.communicator().bytes_sent() - before;
  const LocalGraph local(engine);
  constexpr std::uint64_t kForCollectives = 1000;
  EXPECT_LE(sent, 4 * (local.nodes().count - local.owned().count) + kForCollectives * (world().size() - 1));
  EXPECT_EQ(rounds, std::min(world().size(), 3));
  EXPECT_THAT(all_values(world(), std::move(sets).move_to_host()), testing::Each(0));
}

// A pull would read every pair's list, in every round, and never reach one.
TEST(Searches, PushWhereMostVerticesAreOutOfReach) {
  for (const auto& [pairs, pulls] : {std::pair(20'000U, false), {0, true}}) {
    constexpr VertexId kLeaves = 10'000;
    TestGraph graph{.vertices = 1 + kLeaves + 2 * pairs};
    for (VertexId leaf = 1; leaf <= kLeaves; ++leaf) graph.edges.insert(graph.edges.end(), {{0, leaf}, {leaf, 0}});
    for (VertexId id = kLeaves + 1; id < graph.vertices; id += 2) graph.edges.push_back({id, id + 1});
    detail::PathLog log;
    Engine<Cpu> engine(build(graph, {.layouts = kBfsLayouts, .tuning = {.paths = {&log}}}));
    EXPECT_EQ(std::ranges::count(all_values(world(), bfs(engine, 0)), 1), kLeaves);
    EXPECT_EQ(log.counts()[static_cast<std::size_t>(Path::pull)] > 0, pulls);
  }
}

// Some have no other key than the first, some have keys that collide, and some fill the room many times over.
TEST(KeyMerger, SumsAnyNumberOfMessages) {
  using Merger = detail::KeyMerger<double>;
  for (const auto& [count, keys] : {std::pair(0U, 1U), {900, 1}, {40, 9}, {1024, 2}, {500, 499}, {50'000, 3001}}) {
    const auto key_of = [keys = keys](std::size_t i) { return static_cast<std::uint32_t>(i * i % keys * 65'536); };
    std::map<std::uint32_t, double> expected{{0, 0.5}};
    for (std::uint32_t i = 0; i < count; ++i) expected[key_of(i)] += i;
    for (const std::size_t capacity : {std::size_t{count} + 2, expected.size() + 1}) {
      HostArray<std::byte> room(capacity * Merger::kBytesPerEntry, std::byte{0xff});
      Merger merger(room.data(), capacity, {0, 0, 0.5});
      for (const IdRange list : {IdRange{0, count / 3}, {count / 3, count}}) {
        merger.add(list, [&](std::size_t i) {
          return detail::KeySum<double>{key_of(i), static_cast<std::uint32_t>(i), static_cast<double>(i)};
        });
      }
      const auto sums = merger.sums();
      std::map<std::uint32_t, double> found;
      for (const auto& entry : sums) found[entry.key] = key_of(entry.source) == entry.key ? entry.sum : -1;
      EXPECT_EQ(sums.size(), expected.size());
      EXPECT_EQ(sums[0].key, 0);
      EXPECT_EQ(found, expected);
      EXPECT_EQ(merger.has_met_first(), count > 0);
    }
  }
}

}  // namespace
}  // namespace alhena::test
