// Sums messages by key on one thread of a CPU, in room that the caller gives.
//
// The messages are listed, and each writes its place to a hash table's cell. The last to do so then collects the others
// of its key. So the table is never cleared or probed, and no branch asks whether a key is new.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

#include "alhena/core/base/key_sum.hpp"
#include "alhena/core/base/types.hpp"

namespace alhena::detail {

template <class Message>
class KeyMerger {
  using Entry = KeySum<Message>;
  static constexpr std::size_t kCellsPerEntry = 4;
  static constexpr std::size_t kRun = 64;

 public:
  static constexpr std::size_t kBytesPerEntry = 2 * sizeof(Entry) + kCellsPerEntry * sizeof(std::uint32_t);

  // `capacity` is over the number of keys, with `first`'s. It should be over the number of messages, or twice the keys.
  KeyMerger(std::byte* room, std::size_t capacity, Entry first)
      : entries_(reinterpret_cast<Entry*>(room)), capacity_(capacity), first_(first) {}

  // Takes message_at(i) for each i in the range. Those of the first key, which are most once groups have formed, are
  // summed at once.
  template <class MessageAt>
  [[gnu::always_inline]] void add(IdRange items, const MessageAt message_at) {
    using Bits = std::conditional_t<sizeof(Message) == 8, std::uint64_t, std::uint32_t>;
    const std::uint32_t first_key = first_.key;
    Message first_sum{};
    for (std::size_t from = items.begin; from < items.end;) {
      if (size_ == capacity_) merge();
      const std::size_t count = std::min({items.end - from, capacity_ - size_, kRun});
      std::array<Entry, kRun> run;  // backwards, as the bits are. Memory is quicker read forwards
      std::uint64_t others = 0;
      for (std::size_t i = 0; i < count; ++i) {
        const Entry message = run[count - 1 - i] = message_at(from + i);
        const Bits is_other = message.key != first_key ? 1 : 0;
        first_sum += std::bit_cast<Message>(std::bit_cast<Bits>(message.sum) & (is_other - 1));
        others = 2 * others + is_other;
      }
      const std::size_t kept = keep(run.data(), others, entries_ + size_);
      has_met_first_ |= kept < count;
      size_ += kept;
      from += count;
    }
    first_.sum += first_sum;
  }

  bool has_met_first() const { return has_met_first_; }

  // The first key's sum, and then the others' in no order.
  std::span<const Entry> sums() {
    if (size_ > 2) merge();
    entries_[0] = first_;
    return {entries_, size_};
  }

 private:
  static std::size_t keep(const Entry* run, std::uint64_t chosen, Entry* into) {
    std::size_t kept = 0;
    for (; chosen != 0; chosen &= chosen - 1) into[kept++] = run[std::countr_zero(chosen)];
    return kept;
  }

  // A key that loses its cell to another tries again, with another hash.
  [[gnu::noinline]] void merge() {
    std::array<std::uint32_t, 2048> few_cells;  // far more than a short list's room has, so that it seldom does
    Entry* const losers = entries_ + capacity_;
    std::uint32_t* const many_cells = reinterpret_cast<std::uint32_t*>(losers + capacity_);
    const std::span cells =
        size_ * kCellsPerEntry <= few_cells.size() ? few_cells : std::span(many_cells, size_ * kCellsPerEntry);
    Entry* const entries = entries_;
    std::size_t done = 1;
    for (std::uint32_t factor = 0x9e3779b1U; done < size_; factor *= 0x85ebca6bU) {
      const auto cell = [=](std::uint32_t key) -> std::uint32_t& {
        return cells[(key * factor >> 2) * cells.size() >> 30];
      };
      const std::size_t end = size_;
      for (std::size_t i = done; i < end; ++i) cell(entries[i].key) = static_cast<std::uint32_t>(i);
      Entry* lost = losers;
      for (std::size_t from = done; from < end; from += kRun) {
        const std::size_t count = std::min(end - from, kRun);
        std::array<std::uint32_t, kRun> lasts;
        std::uint64_t are_last = 0;
        for (std::size_t i = count; i-- > 0;) {
          lasts[i] = cell(entries[from + i].key);
          are_last = 2 * are_last + (lasts[i] == from + i ? 1 : 0);
        }
        for (std::uint64_t rest = ~are_last & ~std::uint64_t{0} >> (kRun - count); rest != 0; rest &= rest - 1) {
          const int i = std::countr_zero(rest);
          const Entry message = entries[from + i];
          if (Entry& last = entries[lasts[i]]; last.key == message.key) [[likely]] {
            last.sum += message.sum;
          } else {
            *lost++ = message;
          }
        }
        done += keep(entries + from, are_last, entries + done);
      }
      size_ = std::copy(losers, lost, entries + done) - entries;
    }
  }

  Entry* entries_;
  std::size_t capacity_;
  Entry first_;
  std::size_t size_ = 1;
  bool has_met_first_ = false;
};

}  // namespace alhena::detail
