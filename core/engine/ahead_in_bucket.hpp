// A rule with which each of a CPU's threads may go on through its own part of a bucket, as LocalRounds lets a rank.
// That saves a barrier and two passes in most rounds. See core/cpu/lane.hpp.
#pragma once

#include <cstddef>
#include <cstdint>
#include <mutex>

#include "alhena/core/engine/bucket_costs.hpp"

namespace alhena::detail {

struct SharedCosts {
  BucketCosts& costs;
  EdgeCount of_signal;  // on average
  std::mutex mutex;
};

// What a thread does with the vertices that it has changed, which it may list more than once.
template <class Priority, class Queue>
struct Ahead {
  HandOut<Priority> bucket;
  Queue* pile;  // null if no thread may go ahead
  SharedCosts* spent;

  // First, for them all. Says whether the vertex must be listed in the pile.
  bool wait(Vertex vertex) const {
    const unsigned before = bucket.state[vertex];
    const unsigned is_beyond = !bucket.in_bucket(vertex);
    bucket.state[vertex] = static_cast<std::uint8_t>(before | kWaiting | is_beyond * kListed);
    return is_beyond > (before & kListed);
  }

  // True once for each that is in the bucket.
  bool leave(Vertex vertex) const {
    const unsigned leaves = bucket.state[vertex] & kWaiting * unsigned{bucket.in_bucket(vertex)};
    bucket.state[vertex] ^= static_cast<std::uint8_t>(leaves);
    return leaves != 0;
  }

  // For one that signals at once. Says whether it has before, in this bucket.
  bool stamp(Vertex vertex) const {
    bucket.state[vertex] = stamped(bucket.state[vertex], bucket.stamp);
    return (bucket.state[vertex] & kRepeated) != 0;
  }

  void spend(std::size_t signals, std::size_t repeats) const {
    const std::lock_guard lock(spent->mutex);
    spent->costs = spent->costs + BucketCosts{(signals - repeats) * spent->of_signal, repeats * spent->of_signal};
  }
};

template <class R, class Priority, class Queue>
struct AheadInBucket : R {
  static constexpr bool kGoesAheadInBucket = true;
  Ahead<Priority, Queue> ahead;
};

}  // namespace alhena::detail
