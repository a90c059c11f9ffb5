#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "alhena/core/base/error.hpp"
#include "tests/support/world.hpp"

namespace alhena::test {
namespace {

using testing::Each;
using testing::StartsWith;
using testing::ThrowsMessage;

int last_rank() { return world().size() - 1; }

TEST(Communicator, SumsOverAllRanks) {
  EXPECT_EQ(world().sum(world().rank() + 1), world().size() * (world().size() + 1) / 2);
}

TEST(Communicator, GathersTextsOfDifferentLengthsInRankOrder) {
  const std::vector<std::string> all = world().all_gather_text(std::string(world().rank(), 'x'));
  for (int rank = 0; rank < world().size(); ++rank) EXPECT_EQ(all.at(rank), std::string(rank, 'x'));
}

TEST(Communicator, BroadcastsFromAnyRank) {
  EXPECT_EQ(world().broadcast(std::to_string(world().rank()), last_rank()), std::to_string(last_rank()));
}

TEST(Communicator, ExchangesParcelsOfUnequalSizesAndCountsTheBytes) {
  std::vector<int> items;
  std::vector<std::size_t> offsets{0};
  for (int to = 0; to < world().size(); ++to) {
    items.insert(items.end(), to, 100 * world().rank() + to);
    offsets.push_back(items.size());
  }
  const std::uint64_t before = world().bytes_sent();
  const Parcels<int> received = world().exchange(items.data(), offsets);
  EXPECT_EQ(world().bytes_sent() - before, 4 * (items.size() - world().rank()) + 8 * last_rank());
  for (int from = 0; from < world().size(); ++from) {
    const std::vector<int> parcel(received.of(from).begin(), received.of(from).end());
    EXPECT_EQ(parcel.size(), world().rank());
    EXPECT_THAT(parcel, Each(100 * from + world().rank()));
  }
}

TEST(Communicator, EveryRankThrowsWhatOneRankMet) {
  const auto fail_on_last = [] {
    if (world().rank() == last_rank()) throw Error("bad block");
  };
  EXPECT_THAT([&] { world().agree(fail_on_last); }, ThrowsMessage<JobError>(StartsWith("bad block")));
  EXPECT_EQ(world().sum(1), world().size());
}

TEST(Communicator, FunnelsPiecesToTheRootInRankOrder) {
  int pieces = world().rank() == 1 ? 0 : 2;
  std::string all;
  world().funnel([&] { return pieces-- > 0 ? std::to_string(world().rank()) : ""; },
                 [&](std::string_view piece) { all += piece; });
  EXPECT_EQ(all, !world().is_root() ? "" : world().size() == 1 ? "00" : "0022");
}

TEST(Communicator, AFailedConsumerStopsTheFunnelEverywhere) {
  const auto funnel = [] { world().funnel([] { return "endless"; }, [](auto) { throw Error("disk full"); }); };
  EXPECT_THAT(funnel, ThrowsMessage<JobError>("disk full"));
}

}  // namespace
}  // namespace alhena::test
