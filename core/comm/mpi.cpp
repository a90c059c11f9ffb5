#include "alhena/core/comm/mpi.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <climits>
#include <exception>

#include "alhena/core/base/error.hpp"

namespace alhena {
namespace {

void check(int status) {
  if (status == MPI_SUCCESS) return;
  std::array<char, MPI_MAX_ERROR_STRING> text{};
  int length = 0;
  MPI_Error_string(status, text.data(), &length);
  throw Error(fmt::format("MPI failed: {}", text.data()));
}

int narrow(std::size_t count) {
  if (count > INT_MAX) throw Error(fmt::format("{} items are too many for one MPI call", count));
  return static_cast<int>(count);
}

void note_exchange(std::atomic<bool>* has_exchanged) {
  if (has_exchanged != nullptr) has_exchanged->store(true, std::memory_order_relaxed);
}

struct MpiTransfer final : detail::Transfer {
  bool poll() override {
    int done = 0;
    check(MPI_Testall(narrow(requests.size()), requests.data(), &done, MPI_STATUSES_IGNORE));
    return done != 0;
  }
  void wait() override {
    check(MPI_Waitall(narrow(requests.size()), requests.data(), MPI_STATUSES_IGNORE));
    note_exchange(has_exchanged);
  }

  std::vector<MPI_Request> requests;
  std::atomic<bool>* has_exchanged = nullptr;
};

class MpiTransport final : public detail::Transport {
 public:
  MpiTransport(MPI_Comm ranks, detail::MpiOptions options)
      : piece_bytes_(options.max_message_bytes), has_exchanged_(options.has_exchanged) {
    if (piece_bytes_ == 0 || piece_bytes_ > INT_MAX) throw JobError("max_message_bytes must be from 1 to 2^31 - 1");
    check(MPI_Comm_dup(ranks, &ranks_));
    check(MPI_Comm_set_errhandler(ranks_, MPI_ERRORS_RETURN));
    check(MPI_Comm_rank(ranks_, &rank_));
    check(MPI_Comm_size(ranks_, &size_));
  }
  MpiTransport(const MpiTransport&) = delete;
  MpiTransport& operator=(const MpiTransport&) = delete;

  // Freeing is collective, so a rank that is unwinding, perhaps alone, leaves the handle to MPI_Finalize.
  ~MpiTransport() override {
    int finalized = 0;
    MPI_Finalized(&finalized);
    if (finalized == 0 && std::uncaught_exceptions() == 0) MPI_Comm_free(&ranks_);
  }

  int rank() const override { return rank_; }
  int size() const override { return size_; }

  void all_gather(std::span<const std::byte> mine, std::span<std::byte> all) override {
    const int bytes = narrow(mine.size());
    check(MPI_Allgather(mine.data(), bytes, MPI_BYTE, all.data(), bytes, MPI_BYTE, ranks_));
    note_exchange(has_exchanged_);
  }

  void all_to_all(std::span<const std::uint64_t> sent, std::span<std::uint64_t> received) override {
    check(MPI_Alltoall(sent.data(), 1, MPI_UINT64_T, received.data(), 1, MPI_UINT64_T, ranks_));
    note_exchange(has_exchanged_);
  }

  // MPI keeps the order of messages between two ranks, so pieces and successive transfers need no tags. Each rank
  // starts with its neighbour, so that they do not all send to rank 0 first.
  std::unique_ptr<detail::Transfer> start(const detail::Sends& sends, const detail::Receives& receives) override {
    auto transfer = std::make_unique<MpiTransfer>();
    transfer->has_exchanged = has_exchanged_;
    const auto post = [&](auto operation, auto bytes, int peer) {
      for (std::size_t done = 0; done < bytes.size(); done += piece_bytes_) {
        const int length = narrow(std::min(piece_bytes_, bytes.size() - done));
        check(operation(bytes.data() + done, length, MPI_BYTE, peer, 0, ranks_, &transfer->requests.emplace_back()));
      }
    };
    for (int step = 1; step < size_; ++step) {
      const int from = (rank_ + size_ - step) % size_;
      const int to = (rank_ + step) % size_;
      post(MPI_Irecv, receives[from], from);
      post(MPI_Isend, sends[to], to);
    }
    std::copy(sends[rank_].begin(), sends[rank_].end(), receives[rank_].begin());
    return transfer;
  }

 private:
  std::size_t piece_bytes_;
  std::atomic<bool>* has_exchanged_;
  MPI_Comm ranks_ = MPI_COMM_NULL;
  int rank_ = 0;
  int size_ = 0;
};

}  // namespace

Communicator mpi_communicator(MPI_Comm ranks, detail::MpiOptions options) {
  return Communicator(std::make_unique<MpiTransport>(ranks, options));
}

}  // namespace alhena
