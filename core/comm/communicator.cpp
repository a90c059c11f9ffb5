#include "alhena/core/comm/communicator.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <new>

#include "alhena/core/base/error.hpp"
#include "alhena/core/base/host.hpp"
#include "alhena/core/base/stopwatch.hpp"

namespace alhena {
namespace {

class Finished final : public detail::Transfer {
  bool poll() override { return true; }
  void wait() override {}
};

class OneProcess final : public detail::Transport {
  int rank() const override { return 0; }
  int size() const override { return 1; }
  void all_gather(std::span<const std::byte> mine, std::span<std::byte> all) override {
    std::copy(mine.begin(), mine.end(), all.begin());
  }
  void all_to_all(std::span<const std::uint64_t> sent, std::span<std::uint64_t> received) override {
    received[0] = sent[0];
  }
  std::unique_ptr<detail::Transfer> start(const detail::Sends& sends, const detail::Receives& receives) override {
    std::copy(sends[0].begin(), sends[0].end(), receives[0].begin());
    return std::make_unique<Finished>();
  }
};

class TimedTransfer final : public detail::Transfer {
 public:
  TimedTransfer(Communicator communicator, std::unique_ptr<detail::Transfer> transfer)
      : communicator_(std::move(communicator)), transfer_(std::move(transfer)) {}

  bool poll() override { return transfer_->poll(); }
  void wait() override {
    const detail::Stopwatch waited;
    transfer_->wait();
    communicator_.count_waited(waited.seconds());
  }

 private:
  Communicator communicator_;
  std::unique_ptr<detail::Transfer> transfer_;
};

// Sends `text` to each rank that `is_recipient` accepts.
template <class Predicate>
Parcels<char> send_text(const Communicator& communicator, std::string_view text, Predicate is_recipient) {
  detail::Sends sends(communicator.size());
  std::vector<std::size_t> offsets{0};
  for (int rank = 0; rank < communicator.size(); ++rank) {
    if (is_recipient(rank)) sends[rank] = std::as_bytes(std::span(text));
    offsets.push_back(offsets.back() + sends[rank].size());
  }
  Parcels<char> received{{}, communicator.exchange_offsets(offsets)};
  received.items = HostArray<char>(received.offsets.back());
  communicator.start(sends, detail::byte_spans(received.items.data(), received.offsets))->wait();
  return received;
}

std::string_view text_of(std::span<const char> characters) { return {characters.data(), characters.size()}; }

}  // namespace

struct Communicator::Connection {
  std::unique_ptr<detail::Transport> transport;
  std::uint64_t bytes_sent = 0;
  double seconds_waited = 0;
};

Communicator::Communicator() : Communicator(std::make_unique<OneProcess>()) {}

Communicator::Communicator(std::unique_ptr<detail::Transport> transport)
    : connection_(std::make_shared<Connection>()), rank_(transport->rank()), size_(transport->size()) {
  connection_->transport = std::move(transport);
}

std::uint64_t Communicator::bytes_sent() const { return connection_->bytes_sent; }

void Communicator::count_sent(std::uint64_t bytes) const { connection_->bytes_sent += bytes; }

double Communicator::seconds_waited() const { return connection_->seconds_waited; }

void Communicator::count_waited(double seconds) const {
  if (size_ > 1) connection_->seconds_waited += seconds;
}

void Communicator::all_gather_bytes(std::span<const std::byte> mine, std::span<std::byte> all) const {
  connection_->bytes_sent += mine.size() * (size_ - 1);
  const detail::Stopwatch waited;
  connection_->transport->all_gather(mine, all);
  count_waited(waited.seconds());
}

std::vector<std::string> Communicator::all_gather_text(std::string_view mine) const {
  const Parcels<char> received = send_text(*this, mine, [](int) { return true; });
  std::vector<std::string> all(size_);
  for (int rank = 0; rank < size_; ++rank) all[rank] = text_of(received.of(rank));
  return all;
}

std::string Communicator::broadcast(std::string_view text, int from) const {
  return std::string(text_of(send_text(*this, text, [&](int) { return rank_ == from; }).items));
}

std::vector<std::size_t> Communicator::exchange_offsets(std::span<const std::size_t> offsets) const {
  std::vector<std::uint64_t> sent(size_);
  std::vector<std::uint64_t> received(size_);
  for (int rank = 0; rank < size_; ++rank) sent[rank] = offsets[rank + 1] - offsets[rank];
  connection_->bytes_sent += sizeof(std::uint64_t) * (size_ - 1);
  const detail::Stopwatch waited;
  connection_->transport->all_to_all(sent, received);
  count_waited(waited.seconds());
  std::vector<std::size_t> starts(size_ + 1);
  std::partial_sum(received.begin(), received.end(), starts.begin() + 1);
  return starts;
}

std::unique_ptr<detail::Transfer> Communicator::start(const detail::Sends& sends,
                                                      const detail::Receives& receives) const {
  for (int rank = 0; rank < size_; ++rank) {
    if (rank != rank_) connection_->bytes_sent += sends[rank].size();
  }
  return std::make_unique<TimedTransfer>(*this, connection_->transport->start(sends, receives));
}

void Communicator::agree(const std::function<void()>& work) const {
  std::string message;
  ErrorKind kind = ErrorKind::other;
  bool failed = true;
  try {
    work();
    failed = false;
  } catch (const std::bad_alloc&) {
    message = "out of memory. Use more nodes, or raise the job's memory limit";
    kind = ErrorKind::memory;
  } catch (const Error& error) {
    message = error.what();
    kind = error.kind();
  } catch (const std::exception& error) {
    message = error.what();
  }
  const HostArray<bool> failures = all_gather(failed);
  const auto first = static_cast<int>(std::find(failures.begin(), failures.end(), true) - failures.begin());
  if (first == size_) return;
  if (size_ == 1) throw JobError(message, kind);
  kind = all_gather(kind)[first];
  const std::string first_message = broadcast(message, first);
  if (!any(!failed || message != first_message)) throw JobError(first_message + " (on every rank)", kind);
  throw JobError(fmt::format("{} (on rank {}, {})", first_message, first, broadcast(detail::host_name(), first)), kind);
}

void Communicator::funnel(const std::function<std::string()>& produce,
                          const std::function<void(std::string_view)>& consume) const {
  // Every rank makes its first piece at once, so that small outputs are prepared in parallel.
  std::string piece;
  agree([&] { piece = produce(); });
  while (true) {
    const int turn = all_reduce(piece.empty() ? size_ : rank_, [](int a, int b) { return std::min(a, b); });
    if (turn == size_) return;
    const Parcels<char> received = send_text(*this, piece, [&](int rank) { return rank_ == turn && rank == 0; });
    agree([&] {
      if (is_root()) consume(text_of(received.items));
      if (rank_ == turn) piece = produce();
    });
  }
}

}  // namespace alhena
