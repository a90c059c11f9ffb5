// How the loader reads a source, and what it keeps.
#include <gmock/gmock.h>

#include <array>
#include <vector>

#include "alhena/core/base/error.hpp"
#include "alhena/core/graph/build_graph.hpp"
#include "alhena/core/graph/host_layouts.hpp"
#include "tests/support/world.hpp"

namespace alhena::detail {
namespace {

using test::world;
using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr std::uint32_t kVertices = 300;

// A ring, with no vertex count. On the second pass, its last edge may lead elsewhere.
class Ring final : public EdgeSource {
 public:
  explicit Ring(std::uint32_t second_last_target = 0) : last_targets_{0, second_last_target} {}

  const SourceInfo& info() const override { return info_; }
  EdgeCount share() const override { return share_.size(); }
  VertexTable vertex_table(IdRange ids) override { return {Labels::numbered(ids)}; }

  EdgeBatch read(EdgeCount first, std::size_t count) override {
    EXPECT_EQ(first, edges_read % share());
    batch_.clear();
    for (auto id = static_cast<std::uint32_t>(share_.begin + first); batch_.size() < count; ++id) {
      batch_.push_back({id, id + 1 < kVertices ? id + 1 : last_targets_.at(edges_read / share())});
    }
    edges_read += count;
    largest_batch = std::max(largest_batch, count);
    return {batch_};
  }

  EdgeCount edges_read = 0;
  std::size_t largest_batch = 0;

 private:
  SourceInfo info_{.name = "ring", .edges = kVertices};
  IdRange share_ = even_share(kVertices, world().rank(), world().size());
  std::array<std::uint32_t, 2> last_targets_;
  std::vector<StoredEdge> batch_;
};

std::unique_ptr<Shard> load(Ring& ring, Layouts layouts = Layouts::all()) {
  return load_shard(world(), ring, {.layouts = layouts, .tuning = {.batch_edges = 16, .stripe_vertices = 64}});
}

TEST(Loader, ReadsItsShareTwiceInOrderAndInBoundedBatches) {
  Ring ring;
  EXPECT_EQ(load(ring)->census.partition.vertices(), kVertices);
  EXPECT_EQ(ring.edges_read, 2 * kVertices / world().size());
  EXPECT_EQ(ring.largest_batch, 16);
}

TEST(Loader, RefusesASourceThatChangesBetweenItsPasses) {
  for (const std::uint32_t target : {kVertices - 1, kVertices, 4000000000U}) {
    Ring ring(target);
    EXPECT_THAT([&] { load(ring); }, ThrowsMessage<JobError>(HasSubstr("ring changed while it was being read")));
  }
}

TEST(Loader, MirrorsOnlyTheSourcesThatCrossRanks) {
  Ring ring;
  const auto shard = load(ring);
  for (const ShardSide& side : shard->sides) {
    EXPECT_EQ(side.mirrors.starts.back() - shard->owned().size(), world().size() > 1 ? 1 : 0);
  }
}

TEST(Layouts, AreOnlyThoseAskedFor) {
  Ring ring;
  const std::vector<HostLayouts> sides = build_host_layouts(*load(ring, {.push = true}), {.push = true});
  ASSERT_EQ(sides.size(), 1);
  EXPECT_TRUE(sides[0].push && !sides[0].pull && !sides[0].tiles && !sides[0].patches);
}

TEST(Layouts, ForASweepArePatchesOnlyWhereEdgesAreNearAndEven) {
  const auto has_patches = [](auto edge_of) {
    std::vector<Edge<>> edges;
    for (VertexId id = 1; id < 200000; ++id) edges.push_back(edge_of(id));
    Graph<> graph = build_graph(Communicator(), edges);
    const HostLayouts forward = build_host_layouts(shard_of(graph), {.sweep = true}).at(0);
    EXPECT_NE(forward.patches == nullptr, forward.tiles == nullptr);
    return forward.patches != nullptr;
  };
  EXPECT_TRUE(has_patches([](VertexId id) { return Edge<>{id - 1, id}; }));
  EXPECT_FALSE(has_patches([](VertexId id) { return Edge<>{id * 7919 % 200000, id}; }));
  EXPECT_FALSE(has_patches([](VertexId id) { return Edge<>{id, id / 8 * 8}; }));
  EXPECT_FALSE(has_patches([](VertexId id) { return Edge<>{id, 0}; }));
}

TEST(Layouts, OfBothDirectionsShareTheirArraysOnOneRank) {
  Ring ring;
  const std::vector<HostLayouts> sides = build_host_layouts(*load(ring), Layouts::all());
  EXPECT_EQ(sides.at(0).pull == sides.at(1).push && sides[0].push == sides[1].pull, world().size() == 1);
}

}  // namespace
}  // namespace alhena::detail
