// How the loader reads a source.
#include <gmock/gmock.h>

#include <array>
#include <vector>

#include "alhena/core/base/error.hpp"
#include "alhena/core/graph/graph.hpp"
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
  for (const std::uint32_t target : {kVertices - 1, kVertices, 4000000000U}) {
    Ring ring(target);
    EXPECT_THAT([&] { load(ring); }, ThrowsMessage<JobError>(HasSubstr("ring changed while it was being read")));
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
