// A small typed communicator. Every operation is collective: all ranks call it, in the same order, from one thread.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <numeric>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "alhena/core/base/memory.hpp"
#include "alhena/core/comm/transport.hpp"

namespace alhena {

// Items grouped by the rank that they go to, or came from.
template <class T>
struct Parcels {
  HostArray<T> items;
  std::vector<std::size_t> offsets;  // where each rank's items start, and then the count

  std::span<const T> of(int rank) const { return {items.data() + offsets[rank], items.data() + offsets[rank + 1]}; }
};

namespace detail {

// Cuts `items` into one span of bytes for each rank: Sends if they are const, else Receives.
template <class T>
auto byte_spans(T* items, std::span<const std::size_t> offsets) {
  using Byte = std::conditional_t<std::is_const_v<T>, const std::byte, std::byte>;
  std::vector<std::span<Byte>> spans;
  for (std::size_t rank = 0; rank + 1 < offsets.size(); ++rank) {
    spans.emplace_back(reinterpret_cast<Byte*>(items + offsets[rank]), (offsets[rank + 1] - offsets[rank]) * sizeof(T));
  }
  return spans;
}

}  // namespace detail

// Copies share one connection.
class Communicator {
 public:
  // One process, with no MPI. For several, see mpi.hpp.
  Communicator();
  explicit Communicator(std::unique_ptr<detail::Transport> transport);

  int rank() const { return rank_; }
  int size() const { return size_; }
  bool is_root() const { return rank_ == 0; }

  // Bytes that this rank has sent to the others.
  std::uint64_t bytes_sent() const;
  void count_sent(std::uint64_t bytes) const;  // adds those that went another way; not collective

  // Seconds that this rank has been blocked here, by the network or by ranks that came later. 0 for a lone rank.
  double seconds_waited() const;
  void count_waited(double seconds) const;  // adds those spent on another link; not collective

  // Every rank's value, in rank order.
  template <class T>
  HostArray<T> all_gather(const T& mine) const {
    return all_gather_each(std::span(&mine, 1));
  }

  // The same for several values a rank. Every rank gives the same number.
  template <class T>
  HostArray<T> all_gather_each(std::span<const T> mine) const {
    HostArray<T> all(mine.size() * size_);
    all_gather_bytes(std::as_bytes(mine), std::as_writable_bytes(std::span(all)));
    return all;
  }

  std::vector<std::string> all_gather_text(std::string_view mine) const;

  // Folds in rank order, so that every rank gets the same bits.
  template <class T, class Combine>
  T all_reduce(const T& mine, Combine combine) const {
    if (size_ == 1) return mine;
    const HostArray<T> all = all_gather(mine);
    return std::accumulate(all.begin() + 1, all.end(), all[0], combine);
  }

  template <class T>
  T sum(const T& mine) const {
    return all_reduce(mine, std::plus<T>{});
  }

  bool any(bool mine) const { return all_reduce(mine, std::logical_or<>{}); }
  void barrier() const { any(false); }

  // The text that rank `from` gives.
  std::string broadcast(std::string_view text, int from = 0) const;

  // Sends items[offsets[r] .. offsets[r + 1]) to each rank r, and returns what every rank sent here.
  template <class T>
  Parcels<T> exchange(const T* items, std::span<const std::size_t> offsets) const {
    Parcels<T> received{{}, exchange_offsets(offsets)};
    received.items = HostArray<T>(received.offsets.back());
    start(detail::byte_spans(items, offsets), detail::byte_spans(received.items.data(), received.offsets))->wait();
    return received;
  }

  template <class T>
  Parcels<T> exchange(const Parcels<T>& parcels) const {
    return exchange(parcels.items.data(), parcels.offsets);
  }

  // The two halves of `exchange`, for callers that work while the messages travel.
  std::vector<std::size_t> exchange_offsets(std::span<const std::size_t> offsets) const;
  std::unique_ptr<detail::Transfer> start(const detail::Sends& sends, const detail::Receives& receives) const;

  // Runs `work`, which must not communicate. If it throws on any rank, all throw the lowest rank's message and kind
  // as a JobError, which ends "(on rank 2, HOST)" or "(on every rank)" where there are several.
  void agree(const std::function<void()>& work) const;

  // Streams bytes to the root in rank order. Each rank's `produce` is called until it returns nothing, and the root's
  // `consume` gets every piece. Failures of either are agreed.
  void funnel(const std::function<std::string()>& produce, const std::function<void(std::string_view)>& consume) const;

 private:
  void all_gather_bytes(std::span<const std::byte> mine, std::span<std::byte> all) const;

  struct Connection;
  std::shared_ptr<Connection> connection_;
  int rank_;
  int size_;
};

}  // namespace alhena
