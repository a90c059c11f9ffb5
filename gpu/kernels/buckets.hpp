// The two ends of a round of a BucketedFrontier's traversal. They leave each other what they decide in a record on the
// card, so the host need not know when a bucket runs dry. No kernel reads a field that it writes.
#pragma once

#include <cstddef>
#include <cstdint>

#include "alhena/core/base/members.hpp"
#include "alhena/core/engine/piles.hpp"
#include "alhena/gpu/kernels/warp.hpp"

namespace alhena::detail {

inline constexpr double kNoPriority = Min::identity<double>();

struct BucketRound {
  // From begin_round_kernel.
  double limit = 0;
  double width = 0;
  bool opens_bucket = false;
  bool uses_spare = false;  // each opening moves the pile from one array to the other
  Tally active;
  Tally kept;  // in the pile

  // From end_round_kernel.
  Tally next;   // changed, and in the bucket
  Tally added;  // to the pile
  std::uint32_t changed = 0;

  // From both. No waiting priority is lower, though the vertex that had this one may have left the pile since.
  double lowest = kNoPriority;
};

template <class Priority>
struct PilesView {
  Priority priority;
  View<std::uint8_t> state;
  Vertex* pile;
  Vertex* spare;
  Vertex* active;
  const std::uint32_t* degrees;

  __device__ Vertex* pile_of(bool uses_spare) const { return uses_spare ? spare : pile; }
};

// For a whole warp.
__device__ inline void note_lowest(double& lowest, double own) {
  if (__ballot_sync(kAllLanes, own < kNoPriority) == 0) return;
  own = scan_lanes(own, Min{});
  if (lane() == kWarp - 1) DeviceAtomics::lower(lowest, own);
}

// Goes on with the bucket if the last round left it any vertices, and otherwise takes the next one from the pile. That
// starts at a bound, which saves a pass, and so may turn out empty. The one after it then starts at a waiting vertex.
template <class Priority>
__global__ void begin_round_kernel(const BucketRound* last, BucketRound* round, PilesView<Priority> piles) {
  const bool opens = last->next.size == 0 && last->lowest < kNoPriority;
  const bool was_thin = last->opens_bucket && last->active.size > 0 && last->active.edges < last->kept.size;
  const double width = was_thin ? 2 * last->width : last->width;
  const InBucket<Priority> in_bucket{piles.priority, opens ? last->lowest + width : last->limit};
  const std::uint32_t piled = last->kept.size + last->added.size;
  if (grid_thread() == 0) {
    round->limit = in_bucket.limit;
    round->width = width;
    round->opens_bucket = opens;
    round->uses_spare = last->uses_spare != opens;
    if (!opens) {
      round->active = last->next;
      round->kept.size = piled;
      round->lowest = last->lowest;
    }
  }
  if (!opens) return;

  double lowest = kNoPriority;
  for (std::size_t i = grid_thread(); i - lane() < piled; i += grid_threads()) {
    const Vertex vertex = i < piled ? piles.pile_of(last->uses_spare)[i] : Vertex{};
    const bool is_taken = i < piled && TakeFromPile<Priority>{in_bucket, piles.state}(vertex);
    const bool stays = i < piled && StaysInPile{piles.state}(vertex);
    if (stays) lowest = Min{}(lowest, static_cast<double>(piles.priority(vertex)));
    append_chosen({piles.active, &round->active, piles.degrees}, {vertex, is_taken});
    append_chosen({piles.pile_of(!last->uses_spare), &round->kept}, {vertex, stays});
  }
  note_lowest(round->lowest, lowest);
}

// Calls change(i) for each target, and puts those that it chooses in the bucket or the pile.
template <class Priority, class Change>
__global__ void end_round_kernel(Members targets, Count target_count, Change change, BucketRound* round,
                                 PilesView<Priority> piles) {
  const std::size_t count = target_count.read();
  const InBucket<Priority> in_bucket{piles.priority, round->limit};
  Vertex* const pile_end = piles.pile_of(round->uses_spare) + round->kept.size;
  double lowest = kNoPriority;
  std::uint32_t changed = 0;
  for (std::size_t i = grid_thread(); i - lane() < count; i += grid_threads()) {
    const Vertex vertex = i < count ? targets[i] : Vertex{};
    const bool has_changed = i < count && change(i).chosen;
    const bool is_added = has_changed && AddToPile<Priority>{in_bucket, piles.state}(vertex);
    // A waiting vertex's priority may fall although it is not chosen.
    if (i < count) lowest = Min{}(lowest, PriorityIfWaiting<Priority>{piles.priority, piles.state}(vertex));
    changed += __popc(__ballot_sync(kAllLanes, has_changed));
    append_chosen({piles.active, &round->next, piles.degrees}, {vertex, has_changed && in_bucket(vertex)});
    append_chosen({pile_end, &round->added}, {vertex, is_added});
  }
  if (lane() == 0 && changed > 0) DeviceAtomics::add(round->changed, changed);
  note_lowest(round->lowest, lowest);
}

struct ChooseAll {
  __device__ Choice operator()(std::size_t) const { return {{}, true}; }
};

// The rule that `rules` makes from a limit which only the card knows.
template <class Rules, class R>
struct RuleAtLimit {
  using Message = typename R::Message;
  using Combine = typename R::Combine;

  Rules rules;
  const double* limit;

  ALHENA_HD Message signal(Vertex source) const { return rules(*limit).signal(source); }
  ALHENA_HD bool slot(Vertex target, const Message& message) const { return rules(*limit).slot(target, message); }
  ALHENA_HD bool wants(Vertex target) const { return detail::wants(rules(*limit), target); }
  ALHENA_HD bool wants(Vertex target, const Message& message) const requires SkipsMessages<R> {
    return rules(*limit).wants(target, message);
  }
  template <class EdgeData>
  requires ReadsEdges<R, EdgeData> ALHENA_HD Message along(const Message& message, const EdgeData& data)
  const { return rules(*limit).along(message, data); }
};

}  // namespace alhena::detail
