#include <gmock/gmock.h>

#include <chrono>
#include <string>
#include <thread>
#include <vector>

#include "alhena/core/base/error.hpp"
#include "alhena/core/base/host.hpp"
#include "tests/support/world.hpp"

namespace alhena::test {
namespace {

using testing::Each;
using testing::ThrowsMessage;

int last_rank() { return world().size() - 1; }

std::string place(int rank) {
  return world().size() == 1 ? "" : " (on rank " + std::to_string(rank) + ", " + detail::host_name() + ")";
}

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

TEST(Communicator, CountsTheTimeSpentWaitingForALateRank) {
  const int item = 0;
  const std::vector<std::size_t> offsets(world().size() + 1);
  std::vector<int> received(1);
  detail::Sends sends(world().size());
  detail::Receives receives(world().size());
  if (world().is_root()) sends.assign(world().size(), std::as_bytes(std::span(&item, 1)));
  receives[0] = std::as_writable_bytes(std::span(received));
  const std::function<void()> operations[] = {[] { world().barrier(); }, [&] { world().exchange_offsets(offsets); },
                                              [&] { world().start(sends, receives)->wait(); }};
  for (const auto& operation : operations) {
    const double before = world().seconds_waited();
    for (int repeat = 0; repeat < 4; ++repeat) {
      if (world().is_root()) std::this_thread::sleep_for(std::chrono::milliseconds(50));
      operation();
    }
    const double waited = world().sum(world().seconds_waited() - before);
    EXPECT_TRUE(world().size() == 1 ? waited == 0 : waited > 0.04) << waited;
  }
}

TEST(Communicator, EveryRankThrowsWhatOneRankMet) {
  const auto fail_on_last = [] {
    if (world().rank() == last_rank()) throw Error("bad block");
  };
  EXPECT_THAT([&] { world().agree(fail_on_last); }, ThrowsMessage<JobError>("bad block" + place(last_rank())));
  EXPECT_THAT([] { world().agree([] { throw Error("absent"); }); },
              ThrowsMessage<JobError>(world().size() == 1 ? "absent" : "absent (on every rank)"));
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
  EXPECT_THAT(funnel, ThrowsMessage<JobError>("disk full" + place(0)));
}

}  // namespace
}  // namespace alhena::test
