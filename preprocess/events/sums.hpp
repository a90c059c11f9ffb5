// Piles in which records of one identity are merged whenever the pile has tripled. That keeps memory in
// proportion to the distinct records, and reads at most half as much again as was added.
#pragma once

#include <absl/container/flat_hash_set.h>
#include <absl/hash/hash.h>

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "preprocess/events/ties.hpp"

namespace alhena::events {

template <class Record>
class Sums {
 public:
  explicit Sums(const Shards& shards) : shards_(shards), mail_(shards) {}

  void add(Key key, const Record& record) { mail_.send_by_key(key, record); }

  void end_round() {
    mail_.deliver(piles_);
    shards_.each([&](std::size_t local) {
      if (piles_[local].bytes.size() > 3 * merged_[local].bytes) merge(local);
    });
  }

  // Some records may not be merged yet.
  Piles<Record> take() {
    std::ranges::fill(merged_, Size{});
    return std::exchange(piles_, {});
  }

 private:
  // Only the distinct records are unpacked, and the table holds only their places, so that a large shard's work
  // still fits in a core's own cache.
  void merge(std::size_t local) {
    const Pile<Record> pile = piles_[local].take();
    std::vector<Record> records;
    records.reserve(2 * merged_[local].records);
    const auto hash = [&](std::uint32_t place) { return absl::HashOf(records[place].identity()); };
    const auto same = [&](std::uint32_t a, std::uint32_t b) { return records[a].identity() == records[b].identity(); };
    absl::flat_hash_set<std::uint32_t, decltype(hash), decltype(same)> places(records.capacity(), hash, same);
    pile.for_each([&](const Record& record) {
      records.push_back(record);
      const auto [place, is_new] = places.insert(static_cast<std::uint32_t>(places.size()));
      if (is_new) return;
      records[*place].absorb(record);
      records.pop_back();
    });
    piles_[local].bytes.reserve(pile.bytes.size());
    for (const Record& record : records) piles_[local].add(record);
    merged_[local] = {records.size(), piles_[local].bytes.size()};
  }

  struct Size {
    std::size_t records = 0;
    std::size_t bytes = 0;
  };

  const Shards& shards_;
  Mail<Record> mail_;
  Piles<Record> piles_;
  std::vector<Size> merged_ = std::vector<Size>(kShardsPerRank);  // each pile after its last merge
};

}  // namespace alhena::events
