// Brings items to the rank, or the thread, that may write to their vertex. Order is kept, so results are repeatable.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <type_traits>

#include "alhena/core/base/buckets.hpp"
#include "alhena/core/base/memory.hpp"
#include "alhena/core/comm/communicator.hpp"

namespace alhena::detail {

// item(0) to item(count - 1), grouped by bucket_of(i).
template <class Item, class BucketOf>
auto group(std::size_t count, std::size_t buckets, const Item& item, const BucketOf& bucket_of) {
  using T = std::invoke_result_t<Item, std::size_t>;
  Buckets sorter(count, buckets, bucket_of);
  Parcels<T> groups{HostArray<T>(count), sorter.offsets()};
  sorter.place([&, items = groups.items.data()](std::size_t i, std::size_t position) { items[position] = item(i); });
  return groups;
}

// Sends each item(i) to rank rank_of(i), and returns what came here. Collective.
template <class Item, class RankOf>
auto route(const Communicator& communicator, std::size_t count, const Item& item, const RankOf& rank_of) {
  return communicator.exchange(group(count, communicator.size(), item, rank_of));
}

// Indexes go to threads in runs of whole cache lines, so that threads share none.
inline constexpr std::size_t kIndexesTogether = 1024;

// Each of `threads`, a power of two, reads every item and keeps its own, with no branch to mispredict.
template <class Item, class Update>
void update_by_sifting(std::size_t count, std::size_t threads, const Item& item, const Update& update) {
  parallel_tasks(threads, [&](std::size_t thread) {
    std::array<decltype(item(0)), 1024> mine;
    for (std::size_t first = 0; first < count; first += mine.size()) {
      std::size_t kept = 0;
      in_small_groups({first, std::min(count, first + mine.size())}, [&](std::size_t from, auto size) {
        decltype(item(0)) next[decltype(size)::value];
        for (std::size_t i = 0; i < size; ++i) next[i] = item(from + i);
        for (std::size_t i = 0; i < size; ++i) {
          mine[kept] = next[i];
          kept += (next[i].index / kIndexesTogether & (threads - 1)) == thread ? 1 : 0;
        }
      });
      for (std::size_t i = 0; i < kept; ++i) update(mine[i]);
    }
  });
}

// Calls update(item(i)) for each i, in parallel. Items with the same `index` member go to one thread, in order, so
// `update` needs no atomics to write that entry of an array, and a hub causes no contention.
template <class Item, class Update>
void update_by_index(std::size_t count, const Item& item, const Update& update) {
  constexpr std::size_t kMostSiftingThreads = 4;  // with more, reading everything costs each more than a sort would
  constexpr std::size_t kParts = 256;
  if (thread_count() <= kMostSiftingThreads)
    return update_by_sifting(count, std::bit_floor(thread_count()), item, update);
  const auto groups =
      group(count, kParts, item, [&](std::size_t i) { return item(i).index / kIndexesTogether % kParts; });
  parallel_tasks(kParts, [&](std::size_t task) {
    for (const auto& grouped : groups.of(static_cast<int>(task))) update(grouped);
  });
}

}  // namespace alhena::detail
