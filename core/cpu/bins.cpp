#include "alhena/core/cpu/bins.hpp"

#include <algorithm>
#include <atomic>
#include <utility>

namespace alhena::detail {
namespace {

// A bin's inbox should fit the L2 cache, and each thread should have a few bins. But all bins' ends must fit a cache
// too.
unsigned bits_for(std::size_t blocks) {
  constexpr std::size_t kBlocksPerBin = 32;
  constexpr std::size_t kMostBins = 1024;
  const std::size_t for_threads = thread_count() > 1 ? std::min(blocks, 4 * thread_count()) : 1;
  return std::countr_zero(std::bit_ceil(std::min(std::max(blocks / kBlocksPerBin, for_threads), kMostBins)));
}

}  // namespace

Bins::Bins(std::size_t targets, std::size_t least_held)
    : dealer_{bits_for(divide_up(targets, Dealer::kInBlock + 1))},
      places_(std::min(targets, divide_up(targets, std::size_t{Dealer::kInBlock + 1} << dealer_.bits)
                                    << Dealer::kBlockBits)),
      most_held_(std::clamp<std::size_t>(targets, least_held, std::size_t{1} << 30)) {}

void Bins::reserve(std::size_t count, std::size_t signal_bytes) {
  while (hands_.size() < thread_count()) {
    Hand hand{.ends = HostArray<std::uint32_t>(std::size_t{1} << dealer_.bits, 0),
              .places = HostArray<Vertex>(places_ + kListOverrun),
              .bits = HostArray<std::uint64_t>(divide_up(places_, 64), 0)};
    hands_.push_back(std::move(hand));
  }
  const std::size_t chunks = chunks_used_ + std::min(count, (count + slack()) / kChunk) + 1;
  const auto grow = [&]<class T>(HostArray<T>& items, std::size_t per_chunk) {
    if (items.size() >= chunks * per_chunk) return;
    // Pages cost nothing until they are written, so a large step gets room for a full set of bins.
    HostArray<T> larger((count > kItemsPerTask ? chunks + (most_held_ + slack()) / kChunk : 2 * chunks) * per_chunk);
    std::copy_n(items.begin(), chunks_used_ * per_chunk, larger.begin());
    items = std::move(larger);
  };
  grow(room_, kChunk * signal_bytes);
  grow(end_before_, 1);
}

bool Bins::is_full() const {
  std::size_t count = 0;
  for (const Hand& hand : hands_) count += hand.count;
  return count > most_held_;
}

std::uint32_t Bins::open_chunk(Hand& hand, std::uint32_t bin) {
  const std::size_t chunk = std::atomic_ref(chunks_used_).fetch_add(1, std::memory_order_relaxed);
  end_before_[chunk] = hand.ends[bin];
  if (hand.ends[bin] == 0) hand.used.push_back(bin);
  return static_cast<std::uint32_t>(chunk * kChunk);
}

std::size_t Bins::list_used() {
  constexpr std::size_t kSignalsPerTask = 1 << 11;
  std::size_t count = 0;
  used_.clear();
  for (Hand& hand : hands_) {
    used_.insert(used_.end(), hand.used.begin(), hand.used.end());
    hand.used.clear();
    count += std::exchange(hand.count, 0);
  }
  std::ranges::sort(used_);
  used_.erase(std::unique(used_.begin(), used_.end()), used_.end());
  chunks_used_ = 0;
  return std::min(used_.size(), divide_up(count, kSignalsPerTask));
}

void Bins::sort_scratch(std::size_t count) {
  Hand& hand = hands_[thread_number()];
  if (count < hand.bits.size()) return;
  for (const Vertex place : std::span(hand.places.data(), count))
    hand.bits[place.index / 64] |= std::uint64_t{1} << place.index % 64;
  take_set_bits(hand.bits, 0, hand.places.data());
}

}  // namespace alhena::detail
