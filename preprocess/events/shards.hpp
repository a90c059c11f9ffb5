// How work is shared. Every rank holds kShardsPerRank shards, its threads take them in turn, and a stage sends records
// to the shards that need them next. Records arrive in no set order, so each stage combines them in a way that does
// not depend on order, or sorts them first.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "alhena/core/base/parallel.hpp"
#include "alhena/core/comm/communicator.hpp"
#include "preprocess/events/packing.hpp"

namespace alhena::events {

// Enough to balance a large node's threads, and to keep the records that they have unpacked a small part of the whole.
inline constexpr std::size_t kShardsPerRank = 256;

// Packed records. The text in those that it gives points into it.
template <class Record>
struct Pile {
  std::string bytes;

  void add(const Record& record) { pack(bytes, record); }

  template <class Visit>
  void for_each(const Visit& visit) const {
    for (Unpacker from(bytes); !from.rest().empty();) visit(from.take<Record>());
  }

  std::vector<Record> unpack() const {
    std::vector<Record> records;
    for_each([&](const Record& record) { records.push_back(record); });
    return records;
  }

  // Moves the records out, so that their memory goes when the caller is done.
  Pile take() { return std::exchange(*this, {}); }
};

// A pile for each of this rank's shards.
template <class Record>
struct Piles : std::vector<Pile<Record>> {
  Piles() : std::vector<Pile<Record>>(kShardsPerRank) {}
};

class Shards {
 public:
  explicit Shards(const Communicator& communicator) : communicator_(communicator) {}

  const Communicator& communicator() const { return communicator_; }
  std::size_t ranks() const { return communicator_.size(); }

  // Shards are numbered across the job, in rank order. A "local" number counts from this rank's first.
  std::size_t count() const { return ranks() * kShardsPerRank; }
  std::size_t first() const { return communicator_.rank() * kShardsPerRank; }
  std::size_t of_key(std::uint64_t key) const { return (key * 0x9e3779b97f4a7c15 >> 32) * count() >> 32; }

  // Calls body(local) for each of this rank's shards, on all threads. Collective: a failure anywhere stops every rank.
  template <class Body>
  void each(const Body& body) const {
    communicator_.agree([&] { detail::parallel_tasks(kShardsPerRank, body); });
  }

  // The records of every rank, or of every shard, in order. They must own their text. Collective.
  template <class Record>
  std::vector<Record> gather(const std::vector<Record>& mine) const {
    return gather_lists(std::span(&mine, 1));
  }

  template <class Record>
  std::vector<Record> gather_lists(std::span<const std::vector<Record>> lists) const {
    Pile<Record> mine;
    for (const std::vector<Record>& list : lists) {
      for (const Record& record : list) mine.add(record);
    }
    std::vector<Record> all;
    for (std::string& bytes : communicator_.all_gather_text(mine.bytes)) {
      Pile<Record>{std::move(bytes)}.for_each([&](Record record) { all.push_back(std::move(record)); });
    }
    return all;
  }

 private:
  Communicator communicator_;
};

// Records on their way to shards. Any thread may send.
template <class Record>
class Mail {
 public:
  explicit Mail(const Shards& shards)
      : shards_(shards), outboxes_(detail::thread_count(), std::vector<Pile<Record>>(shards.count())) {}

  void send(std::size_t shard, const Record& record) { outbox(shard).add(record); }
  void send_by_key(std::uint64_t key, const Record& record) { send(shards_.of_key(key), record); }
  void send_packed(std::size_t shard, std::string_view bytes) { outbox(shard).bytes += bytes; }

  // Adds what was sent, from any rank, to `piles`. Collective.
  void deliver(Piles<Record>& piles) {
    shards_.each([&](std::size_t local) { collect(shards_.first() + local, piles[local].bytes); });
    if (shards_.ranks() == 1) return;
    // A part of the shards at a time, since the bytes in flight are held three times over.
    constexpr std::size_t kShardsAtOnce = kShardsPerRank / 8;
    for (std::size_t first = 0; first < kShardsPerRank; first += kShardsAtOnce) {
      std::string sent;
      std::vector<std::size_t> offsets{0};
      for (std::size_t rank = 0; rank < shards_.ranks(); ++rank) {
        for (std::size_t local = first; local < first + kShardsAtOnce; ++local) {
          std::string bytes;
          collect(rank * kShardsPerRank + local, bytes);
          pack(sent, bytes);
        }
        offsets.push_back(sent.size());
      }
      const Parcels<char> received = shards_.communicator().exchange(sent.data(), offsets);
      Unpacker from({received.items.data(), received.items.size()});
      for (std::size_t i = 0; !from.rest().empty(); ++i) {
        piles[first + i % kShardsAtOnce].bytes += from.take<std::string_view>();
      }
    }
  }

  Piles<Record> deliver() {
    Piles<Record> piles;
    deliver(piles);
    return piles;
  }

 private:
  Pile<Record>& outbox(std::size_t shard) { return outboxes_[detail::thread_number()][shard]; }

  void collect(std::size_t shard, std::string& bytes) {
    std::size_t size = bytes.size();
    for (const auto& piles : outboxes_) size += piles[shard].bytes.size();
    if (size > bytes.capacity()) bytes.reserve(size);
    for (auto& piles : outboxes_) bytes += piles[shard].take().bytes;
  }

  const Shards& shards_;
  std::vector<std::vector<Pile<Record>>> outboxes_;  // by thread, then by shard
};

}  // namespace alhena::events
