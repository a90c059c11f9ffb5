// That layouts and primitives keep their work on the card, and share it out, by the emulator's counts. With several
// ranks, values travel through NCCL.
#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <emulator.hpp>
#include <map>
#include <random>
#include <tuple>

#include "alhena/algorithms/cdlp.hpp"
#include "alhena/core/engine/triangles.hpp"
#include "alhena/gpu/backend.hpp"
#include "tests/engine/on_device.hpp"
#include "tests/engine/reference.hpp"
#include "tests/support/world.hpp"

namespace alhena::test {
namespace {

using emulator::counters;
using testing::AllOf;
using testing::Contains;
using testing::Each;
using testing::HasSubstr;
using testing::IsEmpty;

const RunSetup kFullSize{.small_pieces = false};
const RunSetup kNearlyFull{.small_pieces = false, .streams_edges = true};
constexpr std::uint64_t kFewCounts = 600;  // bytes: far fewer than one for each vertex

Engine<Gpu> engine_for(const TestGraph& graph, Layouts layouts, const RunSetup& setup = kFullSize) {
  const Graph<> loaded = load(graph, layouts, setup);
  return Engine<Gpu>(loaded, gpu_options(shard_of(loaded), setup));
}

// Its last vertex is a hub, so that the engine's order is not that of the ids.
TestGraph graph_with_hub(VertexId vertices, std::size_t edges, std::size_t hub_edges) {
  std::mt19937_64 random;
  TestGraph graph{.vertices = vertices, .weighted = true};
  for (std::size_t i = 0; i < edges + hub_edges; ++i) {
    const VertexId target = i < edges ? random() % vertices : vertices - 1;
    graph.edges.push_back({random() % vertices, target, static_cast<double>(1 + random() % 9)});
  }
  return graph;
}

// How often each CUDA thread has called `note`.
class Walks {
 public:
  Walks() { counts().clear(); }
  static void note() { ++counts()[{blockIdx.x, threadIdx.x}]; }
  static std::size_t longest() {
    std::size_t most = 0;
    for (const auto& [thread, count] : counts()) most = std::max(most, count);
    return world().all_reduce(most, Max{});
  }

 private:
  static std::map<std::pair<unsigned, unsigned>, std::size_t>& counts() {
    static std::map<std::pair<unsigned, unsigned>, std::size_t> all;
    return all;
  }
};

void expect_one_upload_for_every_layout(const RunSetup& setup) {
  const TestGraph graph = graph_with_hub(500, 4000, 1000);
  auto engine = engine_for(graph, Layouts::all(), setup);
  counters() = {};
  engine.prepare(Layouts::all());
  const detail::Shard& shard = shard_of(engine.graph());
  EXPECT_EQ(counters().bytes_to_device, 501 * sizeof(EdgeCount) + 5000 * (4 + shard.info.data_bytes));
  EXPECT_LT(counters().bytes_to_host, 5000) << "a few counts for each piece and slab";
  EXPECT_FALSE(shard.sides.at_hand(1).pull || shard.sides.at_hand(0).push) << "the host turned the lists round";

  using Entry = std::tuple<std::uint32_t, std::uint32_t, float>;
  std::vector<Entry> expected;
  for (const TestEdge& edge : graph.edges)
    expected.emplace_back(shard.order.index_of()[edge.source], shard.order.index_of()[edge.target], edge.weight);
  Gpu& gpu = context_of(engine).backend;
  const auto offsets = gpu.download(gpu.push_lists(0).offsets, 501);
  const auto targets = gpu.download(gpu.push_lists(0).neighbours, 5000);
  const auto weights = gpu.download(detail::data_as<float>(gpu.push_lists(0).data), 5000);
  std::vector<Entry> turned;
  for (std::uint32_t source = 0; source < 500; ++source) {
    EXPECT_TRUE(std::is_sorted(targets.data() + offsets[source], targets.data() + offsets[source + 1]));
    for (EdgeCount edge = offsets[source]; edge < offsets[source + 1]; ++edge)
      turned.emplace_back(source, targets[edge], weights[edge]);
  }
  std::ranges::sort(expected);
  std::ranges::sort(turned);
  EXPECT_EQ(turned, expected);
}

TEST(Building, UploadsOneDirectionsListsOnceForEveryLayout) {
  if (world().size() > 1) return;
  expect_one_upload_for_every_layout({});
  expect_one_upload_for_every_layout({.is_stored = true});
}

TEST(Building, AcrossRanksUploadsOnlyTheListsByTargetAndTheMirrors) {
  auto engine = engine_for(graph_with_hub(100, 6000, 0), Layouts::all());
  counters() = {};
  engine.prepare({.sweep = true, .pull = true, .push = true});
  const detail::Shard& shard = shard_of(engine.graph());
  EXPECT_LT(counters().bytes_to_device, shard.stored_arcs * (4 + shard.info.data_bytes) + 100 * 32);
  EXPECT_LT(counters().bytes_to_host, kFewCounts);
  EXPECT_FALSE(shard.sides.at_hand(0).push);
}

// The emulator's cache is small, so a slab's messages take 4 MiB: these vertices' floats, but not their doubles.
TEST(Building, SizesSlabsByTheMessagesType) {
  if (world().size() > 1) return;
  const TestGraph graph = graph_with_hub(600000, 2000, 0);
  const std::vector<double> expected = reference::pagerank(graph, 2);
  const auto launches_in_a_round = [&](bool single) {
    std::uint64_t launches = 0;
    const auto ranks = Algorithms<Gpu>::pagerank(graph, kFullSize, {.iterations = 2, .single = single},
                                                 [&] { launches = std::exchange(counters(), {}).launches; });
    EXPECT_TRUE(std::ranges::equal(ranks, expected, [](double a, double b) { return std::abs(a - b) < 1e-5 * b; }));
    return launches;
  };
  EXPECT_EQ(launches_in_a_round(false), launches_in_a_round(true) + 1);
}

// Notes each vote that a thread copies, and each that it tallies.
struct WatchedVote : detail::TakeCommonestLabel {
  template <class Team>
  struct Watched : Team {
    static std::uint32_t add(std::uint32_t& cell, std::uint32_t value) {
      Walks::note();
      return Team::add(cell, value);
    }
  };

  View<std::uint64_t> team_size;

  static Message along(Message vote, Weight) {
    Walks::note();
    return vote;
  }
  template <class Team>
  void slot(Vertex target, std::span<Message> votes, std::span<Scratch> table, Team team) const {
    TakeCommonestLabel::slot(target, votes, table, Watched<Team>{});
    if (team.member() == 0) team_size[target] = team.size();
  }
};

TEST(Teams, AreAThreadAWarpOrABlockByDegree) {
  constexpr VertexId kLeaves = 3000;
  constexpr std::size_t kHubVotes = 12800;
  TestGraph graph{.vertices = kLeaves + 5, .weighted = true};
  VertexId target = kLeaves;
  for (const std::size_t votes : {std::size_t{31}, std::size_t{32}, std::size_t{1023}, std::size_t{1024}, kHubVotes}) {
    for (std::size_t i = 0; i < votes; ++i) graph.edges.push_back({(i * i + target) % kLeaves, target, 2});
    ++target;
  }
  auto engine = engine_for(graph, kLabelPropagationLayouts);
  auto label = engine.id_array();
  auto has_changed = engine.vertex_array(false);
  auto team_size = engine.vertex_array(std::uint64_t{0});
  const Walks walks;
  counters() = {};
  gather_edges(engine, WatchedVote{{label.view(), has_changed.view()}, team_size.view()});
  EXPECT_LE(counters().launches, world().size() == 1 ? 4 : 5) << "signals, perhaps mirrors, and three kinds of team";
  EXPECT_EQ(counters().bytes_to_host + counters().bytes_to_device, 0);

  const std::vector<VertexId> labels = all_values(world(), engine.to_host(label));
  const std::vector<VertexId> expected = reference::label_propagation(graph, 1);
  EXPECT_TRUE(std::equal(labels.begin() + kLeaves, labels.end(), expected.begin() + kLeaves));
  const std::vector<std::uint64_t> sizes = all_values(world(), engine.to_host(team_size));
  EXPECT_THAT(std::span(sizes).last(5), testing::ElementsAre(1, 32, 32, 256, 256));
  EXPECT_GE(walks.longest(), 2 * kHubVotes / 256);
  EXPECT_LE(walks.longest(), 2 * (kHubVotes / 256 + 4 + 32 + 31)) << "even if it is in a team of each kind";
}

struct WatchedCorners {
  using Message = std::uint32_t;
  View<Message> credit;

  static Message corner(int ways) {
    Walks::note();
    return ways;
  }
  void slot(Vertex vertex, Message total) const { credit[vertex] = total; }
};

TEST(Teams, OfAWarpFindTrianglesWithAnAtomicForEachLinkAndNotEachCorner) {
  constexpr VertexId kSize = 64;
  constexpr std::uint64_t kLinks = kSize * (kSize - 1) / 2;
  constexpr std::uint32_t kTrianglesAtEach = (kSize - 1) * (kSize - 2) / 2;
  TestGraph clique{.vertices = kSize, .directed = false};
  for (VertexId a = 0; a < kSize; ++a) {
    for (VertexId b = 0; b < a; ++b) clique.edges.push_back({a, b});
  }
  auto engine = engine_for(clique, {.pull = true});
  auto credit = engine.vertex_array(std::uint32_t{0});
  const Walks walks;
  counters() = {};
  EXPECT_EQ(Triangles(engine).process(WatchedCorners{credit.view()}), kSize * kTrianglesAtEach / 3);
  EXPECT_LT(counters().bytes_to_host + counters().bytes_to_device, kFewCounts);
  EXPECT_LE(world().sum(counters().atomics), (world().size() == 1 ? 1 : 2) * kLinks + 8 * kSize * world().size());
  EXPECT_LE(walks.longest(), 5 * kSize) << "a thread that had a node would note " << 2 * kTrianglesAtEach;
  EXPECT_THAT(all_values(world(), engine.to_host(credit)), Each(2 * kTrianglesAtEach));
}

constexpr VertexId kAddressees = 3000;

struct Scramble {
  IdView id;
  static VertexId of(VertexId id) { return id / 3 * 7919 % kAddressees; }
  VertexId operator()(Vertex vertex) const { return of(id[vertex]); }
};

struct SendOwnId {
  using Message = VertexId;
  using Combine = Sum;
  Scramble address;
  View<VertexId> received;

  Letter<VertexId> letter(Vertex vertex) const { return {address(vertex), address.id[vertex]}; }
  void slot(Vertex vertex, VertexId sum) const { received[vertex] = sum; }
};

TEST(Traffic, OfSendAndFetchIsAFewCounts) {
  auto engine = engine_for(graph_with_hub(kAddressees, 3000, 500), {.pull = true});
  auto received = engine.vertex_array(VertexId{0});
  auto fetched = engine.id_array();
  counters() = {};
  send(engine, SendOwnId{{engine.ids()}, received.view()}, engine.all_vertices());
  fetch(engine, fetched.view(), fetched.view(), Scramble{engine.ids()}, engine.all_vertices());
  EXPECT_LT(counters().bytes_to_host + counters().bytes_to_device, kFewCounts);

  std::vector<VertexId> sums(kAddressees);
  std::vector<VertexId> addresses;
  for (VertexId id = 0; id < kAddressees; ++id) sums[addresses.emplace_back(Scramble::of(id))] += id;
  EXPECT_EQ(all_values(world(), engine.to_host(received)), sums);
  EXPECT_EQ(all_values(world(), engine.to_host(fetched)), addresses);
}

TEST(Traffic, OfAResultIsOneCopyInIdOrder) {
  auto engine = engine_for(graph_with_hub(1000, 1000, 500), {.pull = true});
  ASSERT_TRUE(world().any(!shard_of(engine.graph()).order.is_by_id));
  const auto ids = engine.id_array();
  counters() = {};
  const VertexValues<VertexId> result = engine.to_host(ids);
  EXPECT_EQ(counters().launches, 1);
  EXPECT_EQ(counters().bytes_to_host, result.values.size() * sizeof(VertexId));
  EXPECT_EQ(counters().bytes_to_device, 0);
  for (VertexId id = result.ids.begin; id < result.ids.end; ++id) EXPECT_EQ(result[id], id);
}

// The votes and tables take 400 kB, and the card has room for about 30.
TEST(Budget, HasTargetsTakeTurnsWithTheRoomOnTheCard) {
  const TestGraph graph = graph_with_hub(300, 10000, 0);
  auto engine = engine_for(graph, {.pull = true}, kNearlyFull);
  EXPECT_EQ(all_values(world(), label_propagation(engine, 1)), reference::label_propagation(graph, 1));
  EXPECT_THAT(context_of(engine).backend.remarks(), Each(testing::Not(HasSubstr("gather_edges"))));
}

TEST(Budget, SaysWhatWentToTheHostWhyAndWhatWouldHelp) {
  const TestGraph graph = graph_with_hub(300, 0, 10000);
  auto engine = engine_for(graph, kLabelPropagationLayouts, kNearlyFull);
  EXPECT_EQ(all_values(world(), label_propagation(engine, 1)), reference::label_propagation(graph, 1));
  const auto says = [](const char* what, const char* why) {
    return Contains(AllOf(HasSubstr(what), HasSubstr(why), HasSubstr("Raise the limit on GPU memory")));
  };
  EXPECT_THAT(context_of(engine).backend.remarks(),
              AllOf(says("of edges did not fit", "leaves 2.0 KiB"), says("space of gather_edges", "with room for")));
  auto roomy = engine_for(graph, kLabelPropagationLayouts);
  label_propagation(roomy, 1);
  EXPECT_THAT(context_of(roomy).backend.remarks(), IsEmpty());
}

}  // namespace
}  // namespace alhena::test
