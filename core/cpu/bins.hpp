// Where a sparse step's messages wait on the CPU: in bins, by target. One thread then takes a bin, sums its messages in
// a small inbox that stays in the cache, and runs its slots in order. So nothing is atomic, and a message costs no
// miss.
//
// Blocks of targets are dealt to the bins in turn, which shares out the hubs.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "alhena/core/base/prefetch.hpp"
#include "alhena/core/cpu/collect.hpp"
#include "alhena/core/cpu/push.hpp"

namespace alhena::detail {

class Bins {
 public:
  // Knows which bin a target is in, and its place there.
  struct Dealer {
    static constexpr unsigned kBlockBits = 10;
    static constexpr std::uint32_t kInBlock = (1U << kBlockBits) - 1;
    unsigned bits = 0;  // of a bin's number

    std::uint32_t bin_of(std::uint32_t target) const { return target >> kBlockBits & ((1U << bits) - 1); }
    std::uint32_t place_of(std::uint32_t target) const { return (target >> bits & ~kInBlock) | (target & kInBlock); }
    Vertex target_at(std::uint32_t bin, std::uint32_t place) const {
      return {(place & ~kInBlock) << bits | bin << kBlockBits | (place & kInBlock)};
    }
  };

  Bins(std::size_t targets, std::size_t least_held);

  Dealer dealer() const { return dealer_; }
  std::size_t places() const { return places_; }  // of a bin

  // Makes room for that many more messages. Past `is_full`, they should be taken out first.
  void reserve(std::size_t count, std::size_t signal_bytes);
  bool is_full() const;

  // Any thread may call it.
  template <class Message>
  void add(Arrivals<Message> arrivals) {
    Hand& hand = hands_[thread_number()];
    auto* const signals = reinterpret_cast<Signal<Message>*>(room_.data());
    std::uint32_t* const ends = hand.ends.data();
    const Dealer deal = dealer_;
    for (std::size_t i = 0; i < arrivals.count; ++i) {
      const std::uint32_t bin = deal.bin_of(arrivals.targets[i]);
      std::uint32_t at = ends[bin];
      if (at % kChunk == 0) [[unlikely]]
        at = open_chunk(hand, bin);
      ends[bin] = at + 1;
      prefetch_line(reinterpret_cast<const char*>(signals + at) + 64);
      signals[at] = {arrivals.targets[i], arrivals.messages[i]};
    }
    hand.count += arrivals.count;
  }

  // Calls body(bin, emit) in parallel for the bins that hold anything, as `collect` does. It must `empty` them.
  template <class Result, class Body>
  auto collect_from(HostQueue& queue, const Body& body) {
    const std::size_t tasks = list_used();
    return collect<Result>(tasks, queue, [&](std::size_t task, auto& emit) {
      const IdRange part = even_share(used_.size(), task, tasks);
      for (const std::uint32_t bin : std::span(used_).subspan(part.begin, part.size())) body(bin, emit);
    });
  }

  // Calls take(some signals) for all of a bin's, each with its target for a source.
  template <class Message, class Take>
  void empty(std::uint32_t bin, const Take& take) {
    const auto* const signals = reinterpret_cast<const Signal<Message>*>(room_.data());
    for (Hand& hand : hands_) {
      for (std::uint32_t end = std::exchange(hand.ends[bin], 0); end > 0;) {
        const std::uint32_t first = (end - 1) / kChunk * kChunk;
        const std::span chunk(signals + first, signals + end);
        end = end_before_[first / kChunk];
        const auto* const next = reinterpret_cast<const char*>(signals + (end > 0 ? end - kChunk : first));
        for (std::size_t line = 0; line < 8; ++line) prefetch_line(next + 64 * line);
        take(chunk);
      }
    }
  }

  // This thread's room for a list of a bin's places.
  Vertex* scratch() { return hands_[thread_number()].places.data(); }

  // Puts that list in order if it is long, so that slots go through memory in order.
  void sort_scratch(std::size_t count);

 private:
  static constexpr std::uint32_t kChunk = 256;  // signals

  // A thread's own. Its part of a bin is a chain of chunks, of which all but the last are full.
  struct alignas(128) Hand {
    HostArray<std::uint32_t> ends;    // for each bin, after its last signal; or 0
    std::vector<std::uint32_t> used;  // bins
    std::size_t count = 0;
    HostArray<Vertex> places;
    HostArray<std::uint64_t> bits;  // for sorting those, and clear otherwise
  };

  std::size_t slack() const { return (hands_.size() << dealer_.bits) * kChunk; }
  std::uint32_t open_chunk(Hand& hand, std::uint32_t bin);

  // Lists the bins that hold anything, and returns how many tasks they are worth.
  std::size_t list_used();

  Dealer dealer_;
  std::size_t places_;
  std::size_t most_held_;
  std::vector<Hand> hands_;
  HostArray<std::byte> room_;
  HostArray<std::uint32_t> end_before_;  // for each chunk, that of the one before it in its chain
  std::vector<std::uint32_t> used_;
  alignas(128) std::size_t chunks_used_ = 0;
};

}  // namespace alhena::detail
