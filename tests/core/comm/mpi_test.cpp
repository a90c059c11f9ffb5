#include "alhena/core/comm/mpi.hpp"

#include <gtest/gtest.h>

#include <numeric>
#include <vector>

#include "alhena/core/base/error.hpp"

namespace alhena {
namespace {

// What rank `from` sends to rank `to`. Some parcels are empty.
std::vector<int> parcel(int from, int to) {
  std::vector<int> items((from + 2 * to) % 4 * 6);
  std::iota(items.begin(), items.end(), 10000 * from + 1000 * to);
  return items;
}

TEST(Mpi, JoinsPiecesThatSplitItemsAndThatFitExactly) {
  for (const std::size_t piece : {1, 7, 24, 1000}) {
    const Communicator ranks = mpi_communicator(MPI_COMM_WORLD, {.max_message_bytes = piece});
    std::vector<int> items;
    std::vector<std::size_t> offsets{0};
    for (int to = 0; to < ranks.size(); ++to) {
      for (const int item : parcel(ranks.rank(), to)) items.push_back(item);
      offsets.push_back(items.size());
    }
    const Parcels<int> received = ranks.exchange(items.data(), offsets);
    for (int from = 0; from < ranks.size(); ++from) {
      EXPECT_EQ(std::vector(received.of(from).begin(), received.of(from).end()), parcel(from, ranks.rank()));
    }
  }
}

TEST(Mpi, LeavesTheCallersOwnMessagesAlone) {
  const Communicator ranks = mpi_communicator(MPI_COMM_WORLD);
  int mine = 0;
  MPI_Request request = MPI_REQUEST_NULL;
  MPI_Irecv(&mine, 1, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &request);
  EXPECT_EQ(ranks.broadcast(ranks.is_root() ? "text" : ""), "text");
  const int sent = 42;
  MPI_Send(&sent, 1, MPI_INT, ranks.rank(), 0, MPI_COMM_WORLD);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  EXPECT_EQ(mine, sent);
}

TEST(Mpi, RefusesAPieceSizeThatMpiCannotCount) {
  EXPECT_THROW(mpi_communicator(MPI_COMM_WORLD, {.max_message_bytes = 0}), JobError);
  EXPECT_THROW(mpi_communicator(MPI_COMM_WORLD, {.max_message_bytes = std::size_t{1} << 31}), JobError);
}

TEST(LongMpi, CarriesAMessageAboveTwoGibibytes) {
  constexpr std::size_t kWords = (std::size_t{1} << 28) + 3;
  const Communicator ranks = mpi_communicator(MPI_COMM_WORLD);
  ASSERT_EQ(ranks.size(), 2);
  HostArray<std::uint64_t> words(ranks.is_root() ? kWords : 0);
  std::iota(words.begin(), words.end(), std::uint64_t{1});
  const Parcels<std::uint64_t> received = ranks.exchange(words.data(), std::vector<std::size_t>{0, 0, words.size()});
  const std::uint64_t* next = received.items.begin();
  std::size_t right = 0;
  while (next != received.items.end() && *next++ == right + 1) ++right;
  EXPECT_EQ(right, ranks.is_root() ? 0 : kWords);
}

}  // namespace
}  // namespace alhena
