// How the loader reads a source.
#include <gmock/gmock.h>

#include <optional>
#include <vector>

#include "alhena/core/base/error.hpp"
#include "alhena/core/base/parallel.hpp"
#include "alhena/core/graph/graph.hpp"
#include "alhena/core/io/memory_source.hpp"
#include "tests/support/world.hpp"

namespace alhena::detail {
namespace {

using test::world;
using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr std::uint32_t kVertices = 300;

// A ring, with no vertex count. It is in order of source if it starts from 0. On the second pass, its last edge may be
// another.
class Ring final : public EdgeSource {
 public:
  explicit Ring(std::uint32_t start = 0, std::optional<StoredEdge> changed = {}) : start_(start), changed_(changed) {}

  const SourceInfo& info() const override { return info_; }
  EdgeCount share() const override { return share_.size(); }
  VertexTable vertex_table(IdRange ids) override { return {Labels::numbered(ids)}; }

  EdgeBatch read(EdgeCount first, std::size_t count) override {
    EXPECT_EQ(first, edges_read % share());
    batch_.clear();
    for (auto id = static_cast<std::uint32_t>(share_.begin + first); batch_.size() < count; ++id) {
      const bool is_changed = changed_ && id + 1 == kVertices && edges_read >= share();
      batch_.push_back(is_changed ? *changed_ : StoredEdge{(start_ + id) % kVertices, (start_ + id + 1) % kVertices});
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
  std::uint32_t start_;
  std::optional<StoredEdge> changed_;
  std::vector<StoredEdge> batch_;
};

std::shared_ptr<const Shard> load(Ring& ring) {
  return load_shard(world(), ring, {.tuning = {.batch_edges = 16, .stripe_vertices = 64}});
}

TEST(Loader, ReadsItsShareTwiceInOrderAndInBoundedBatches) {
  Ring ring;
  EXPECT_EQ(load(ring)->census.partition.vertices(), kVertices);
  EXPECT_EQ(ring.edges_read, 2 * kVertices / world().size());
  EXPECT_EQ(ring.largest_batch, 16);
}

TEST(Loader, RefusesASourceThatChangesBetweenItsPasses) {
  const auto expect_refusal = [](Ring ring) {
    EXPECT_THAT([&] { load(ring); }, ThrowsMessage<JobError>(HasSubstr("ring changed while it was being read")));
  };
  for (const std::uint32_t end : {kVertices - 1, kVertices, 4000000000U}) {
    for (const std::uint32_t start : {0, 1}) expect_refusal(Ring(start, {{(start + kVertices - 1) % kVertices, end}}));
  }
  if (world().size() > 1) return;
  for (const std::uint32_t source : {kVertices - 2, kVertices, 4000000000U}) expect_refusal(Ring(0, {{source, 0}}));
}

TEST(Loader, SeesEdgesLeaveTheOrderOfSourceAnywhere) {
  for (std::uint32_t start = 0; start < 18; ++start) {
    Ring ring(start);
    EXPECT_EQ(load(ring)->census.came_by_source, start == 0 && world().size() == 1);
  }
}

TEST(Loader, SeesEdgesLeaveTheOrderOfSourceBetweenTwoTasks) {
  for (const std::size_t descent : {kItemsPerTask - 1, kItemsPerTask, kItemsPerTask + 1}) {
    HostArray<StoredEdge> edges(2 * kItemsPerTask, {0, 1});
    std::fill_n(edges.begin(), descent, StoredEdge{1, 0});
    const SourcePointer source = memory_source(world(), {.name = "two runs"}, std::move(edges));
    EXPECT_FALSE(load_shard(world(), *source, {})->census.came_by_source) << descent;
  }
}

TEST(Loader, MirrorsOnlyTheSourcesThatCrossRanks) {
  Ring ring;
  const auto shard = load(ring);
  for (const std::size_t side : {0, 1}) {
    EXPECT_EQ(shard->sides.open(side).starts.back() - shard->owned().size(), world().size() > 1 ? 1 : 0);
  }
}

}  // namespace
}  // namespace alhena::detail
