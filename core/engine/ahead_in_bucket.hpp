// A rule with which each of a CPU's threads may go on through its own part of a bucket, as LocalRounds lets a rank.
// That saves a barrier and two passes in most rounds. See core/cpu/lanes.hpp.
#pragma once

#include <mutex>

#include "alhena/core/engine/bucket_costs.hpp"

namespace alhena::detail {

struct SharedCosts {
  BucketCosts& costs;
  std::mutex mutex;
};

template <class R, class Priority, class Queue>
struct AheadInBucket : R {
  static constexpr bool kGoesAheadInBucket = true;
  using Costs = BucketCosts;

  AddToPile<Priority> add_to_pile;
  HandOut<Priority> hand_out;
  CostOfSignal cost_of;
  Queue* pile;  // null if no thread may go ahead
  SharedCosts* spent;

  void spend(Costs costs) const {
    const std::lock_guard lock(spent->mutex);
    spent->costs = spent->costs + costs;
  }
};

}  // namespace alhena::detail
