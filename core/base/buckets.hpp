// A stable, parallel counting sort that leaves the moving of items to the caller.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include "alhena/core/base/counting.hpp"
#include "alhena/core/base/parallel.hpp"

namespace alhena::detail {

// Counts items 0 to count - 1 by `bucket_of(i)` on construction; `place` then tells each item where it goes.
template <class BucketOf>
class Buckets {
 public:
  Buckets(std::size_t count, std::size_t buckets, BucketOf bucket_of)
      : count_(count),
        bucket_of_(bucket_of),
        before_(std::clamp<std::size_t>(count / kItemsPerTask, 1, thread_count())),
        offsets_(buckets + 1) {
    for_each_run([&](std::vector<std::size_t>& sizes, IdRange run) {
      sizes.resize(buckets);
      count_keys(run, sizes.data(), bucket_of_);
    });
    for (std::size_t bucket = 0; bucket < buckets; ++bucket) {
      std::size_t size = 0;
      for (auto& before : before_) size += std::exchange(before[bucket], size);
      offsets_[bucket + 1] = offsets_[bucket] + size;
    }
  }

  // Where each bucket starts when they lie end to end, and then the count.
  const std::vector<std::size_t>& offsets() const { return offsets_; }
  std::size_t size(std::size_t bucket) const { return offsets_[bucket + 1] - offsets_[bucket]; }

  // Calls move(i, position) for each item, with bucket b's items in order from starts[b].
  template <class Move>
  void place(std::span<const std::size_t> starts, const Move& move) {
    for_each_run([&](std::vector<std::size_t> next, IdRange run) {
      for (std::size_t bucket = 0; bucket < next.size(); ++bucket) next[bucket] += starts[bucket];
      scatter(run, next.data(), bucket_of_, move);
    });
  }

  template <class Move>
  void place(const Move& move) {
    place(offsets_, move);
  }

 private:
  template <class Body>
  void for_each_run(const Body& body) {
    parallel_tasks(before_.size(),
                   [&](std::size_t run) { body(before_[run], even_share(count_, run, before_.size())); });
  }

  std::size_t count_;
  BucketOf bucket_of_;
  std::vector<std::vector<std::size_t>> before_;  // [run][bucket]: the bucket's items in earlier runs
  std::vector<std::size_t> offsets_;
};

}  // namespace alhena::detail
