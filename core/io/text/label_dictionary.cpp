// A hash table whose slots hold codes, beside a list of the labels by code. Threads look labels up and add them side by
// side, and wait for each other only while it grows. A look-up is two cache misses, so a block of them goes in stages,
// each of which prefetches for the next.
#include "alhena/core/io/text/label_dictionary.hpp"

#include <xxhash.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstring>
#include <memory_resource>
#include <mutex>
#include <shared_mutex>

#include "alhena/core/base/error.hpp"
#include "alhena/core/base/parallel.hpp"
#include "alhena/core/base/prefetch.hpp"
#include "alhena/core/io/basic_source.hpp"

namespace alhena::detail {
namespace {

constexpr std::size_t kBlockEnds = 1024;  // under one taking of the lock
constexpr std::size_t kStageGap = 48;     // labels, which take about as long as a miss
constexpr std::size_t kFirstCapacity = 256;

// The high half of a label's hash, over its code.
using Slot = std::uint64_t;
constexpr Slot kFree = ~Slot{0};
constexpr Slot kCodeBits = 0xffffffff;

// A label, or the address of one that does not fit.
struct Entry {
  std::uint32_t size;
  std::array<char, 28> bytes;

  std::string_view text() const {
    const char* start = bytes.data();
    if (size > bytes.size()) std::memcpy(&start, bytes.data(), sizeof start);
    return {start, size};
  }
};

// memcmp may load 32 bytes at once, and so wait for the cache line after a short label's.
bool is_same(std::string_view a, std::string_view b) {
  const std::size_t size = a.size();
  const auto ends_match = [&]<class Word>(Word) {
    const std::size_t last = size - sizeof(Word);
    return load<Word>(a.data()) == load<Word>(b.data()) && load<Word>(&a[last]) == load<Word>(&b[last]);
  };
  if (size != b.size()) return false;
  if (size < 4) return size == 0 || (a[0] == b[0] && a[size / 2] == b[size / 2] && a.back() == b.back());
  if (size < 8) return ends_match(std::uint32_t{});
  for (std::size_t at = 8; at + 8 < size; at += 8) {
    if (load<std::uint64_t>(&a[at]) != load<std::uint64_t>(&b[at])) return false;
  }
  return ends_match(std::uint64_t{});
}

}  // namespace

class LabelDictionary::Table {
 public:
  std::size_t size() const { return size_; }
  std::string_view operator[](std::size_t code) const { return entries_[code].text(); }

  // Up to kBlockEnds.
  void encode(std::span<const std::string_view> ends, StoredEdge* edges) {
    std::array<Slot, kBlockEnds> hashes;
    std::array<Slot, kBlockEnds> found;
    std::shared_lock lock(growth_);
    // An index that is below 0 wraps round, and so is out of range too.
    for (std::size_t lead = 0; lead < ends.size() + 2 * kStageGap; ++lead) {
      if (const std::size_t i = lead; i < ends.size()) {
        hashes[i] = XXH3_64bits(ends[i].data(), ends[i].size()) & ~kCodeBits;
        prefetch_line(&slots_[hashes[i] >> shift_]);
      }
      if (const std::size_t i = lead - kStageGap; i < ends.size()) {
        std::size_t place = hashes[i] >> shift_;
        found[i] = probe(hashes[i], place);
        if (found[i] != kFree) prefetch_line(&entries_[found[i] & kCodeBits]);
      }
      if (const std::size_t i = lead - 2 * kStageGap; i < ends.size()) {
        const Slot slot = holds(found[i], ends[i]) ? found[i] : find_or_add(ends[i], hashes[i], lock);
        (i % 2 == 0 ? edges[i / 2].source : edges[i / 2].target) = static_cast<std::uint32_t>(slot);
      }
    }
  }

 private:
  using Lock = std::shared_lock<std::shared_mutex>;

  std::size_t after(std::size_t place) const { return (place + 1) & (slots_.size() - 1); }
  bool holds(Slot slot, std::string_view label) const {
    return slot != kFree && is_same((*this)[slot & kCodeBits], label);
  }

  // Moves `place` on to the first slot that is free or has the hash, and returns what that held.
  Slot probe(Slot hash, std::size_t& place) {
    for (;; place = after(place)) {
      const Slot slot = std::atomic_ref(slots_[place]).load(std::memory_order_acquire);
      if ((slot & ~kCodeBits) == hash || slot == kFree) return slot;
    }
  }

  // A thread that another beats to the same label leaves an empty entry behind.
  Slot find_or_add(std::string_view label, Slot hash, Lock& lock) {
    Slot own = kFree;
    for (std::size_t place = hash >> shift_;;) {
      Slot slot = probe(hash, place);
      if (holds(slot, label)) {
        if (own != kFree) entries_[own & kCodeBits].size = 0;
        return slot;
      }
      if (slot != kFree) {
        place = after(place);
      } else if (own == kFree) {
        own = hash | add_entry(label, lock);
        place = hash >> shift_;  // the table may have grown
      } else if (std::atomic_ref(slots_[place]).compare_exchange_strong(slot, own)) {
        return own;
      }
    }
  }

  std::size_t add_entry(std::string_view label, Lock& lock) {
    const std::size_t code = size_++;
    if (code >= kMaxVertices) throw Error("one rank has met about 4 billion labels. Use more ranks");
    if (code >= entries_.size()) {
      lock.unlock();
      make_room(code);
      lock.lock();
    }
    Entry& entry = entries_[code];
    entry.size = static_cast<std::uint32_t>(label.size());
    char* start = entry.bytes.data();
    if (label.size() > entry.bytes.size()) {
      const std::lock_guard alone(long_labels_mutex_);
      start = static_cast<char*>(long_labels_.allocate(label.size(), 1));
      std::memcpy(entry.bytes.data(), &start, sizeof start);
    }
    label.copy(start, label.size());
    return code;
  }

  void make_room(std::size_t code) {
    const std::lock_guard alone(growth_);
    while (code >= entries_.size()) grow();
  }

  // A slot's place is the top of its hash, so both tables are gone through nearly in order.
  void grow() {
    HostArray<Entry> entries(2 * entries_.size());
    std::ranges::copy(entries_, entries.begin());
    const HostArray<Slot> old = std::exchange(slots_, HostArray<Slot>(2 * slots_.size(), kFree));
    entries_ = std::move(entries);
    --shift_;
    for (const Slot slot : old) {
      if (slot == kFree) continue;
      std::size_t place = (slot & ~kCodeBits) >> shift_;
      while (slots_[place] != kFree) place = after(place);
      slots_[place] = slot;
    }
  }

  HostArray<Entry> entries_{kFirstCapacity};
  HostArray<Slot> slots_{2 * kFirstCapacity, kFree};
  int shift_ = 64 - std::countr_zero(slots_.size());
  alignas(64) std::shared_mutex growth_;  // what changes often stays off the cache line of what is only read
  std::atomic<std::size_t> size_ = 0;
  std::mutex long_labels_mutex_;
  std::pmr::monotonic_buffer_resource long_labels_;
};

LabelDictionary::LabelDictionary() : table_(std::make_unique<Table>()) {}
LabelDictionary::~LabelDictionary() = default;

void LabelDictionary::encode(std::span<const std::string_view> ends, StoredEdge* edges) {
  for (std::size_t first = 0; first < ends.size(); first += kBlockEnds) {
    table_->encode(ends.subspan(first, std::min(kBlockEnds, ends.size() - first)), edges + first / 2);
  }
}

HostArray<StoredEdge> LabelDictionary::encode(const Labels& ends) {
  HostArray<StoredEdge> edges(ends.ids().size() / 2);
  std::array<std::string_view, kBlockEnds> block;
  for (std::size_t first = 0; first < 2 * edges.size(); first += kBlockEnds) {
    const std::size_t count = std::min(kBlockEnds, 2 * edges.size() - first);
    for (std::size_t i = 0; i < count; ++i) block[i] = ends.view(first + i);
    table_->encode({block.data(), count}, &edges[first / 2]);
  }
  return edges;
}

bool LabelDictionary::empty() const { return table_->size() == 0; }

void LabelDictionary::clear() { table_ = std::make_unique<Table>(); }

std::vector<std::string_view> LabelDictionary::labels() const {
  std::vector<std::string_view> labels(table_->size());
  parallel_for(labels.size(), [&](std::size_t code) { labels[code] = (*table_)[code]; });
  return labels;
}

}  // namespace alhena::detail
