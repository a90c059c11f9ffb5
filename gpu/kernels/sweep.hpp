// A dense step over strips. Each lane folds its own edges; rows that cross lanes are joined by one scan of the warp;
// and rows that cross strips or slabs meet in the inbox, whose additions are atomic.
#pragma once

#include <cstddef>

#include "alhena/core/base/inbox.hpp"
#include "alhena/gpu/kernels/warp.hpp"
#include "alhena/gpu/strips.hpp"

namespace alhena::detail {

// Some of a row's messages, combined. Arrival is carried along only where the total cannot tell.
template <class R, bool = Inbox<R>::kMarksArrival>
struct PartOfRow {
  typename Inbox<R>::Total total = Inbox<R>::identity();

  __device__ static PartOfRow of(const typename R::Message& message) { return {message}; }
  __device__ bool arrived() const { return !(total == Inbox<R>::identity()); }
  __device__ PartOfRow operator+(const PartOfRow& other) const { return {typename R::Combine{}(total, other.total)}; }
};

template <class R>
struct PartOfRow<R, true> {
  typename Inbox<R>::Total total = Inbox<R>::identity();
  bool has_message = false;

  __device__ static PartOfRow of(const typename R::Message& message) { return {message, !(message == silence<R>())}; }
  __device__ bool arrived() const { return has_message; }
  __device__ PartOfRow operator+(const PartOfRow& other) const {
    return {typename R::Combine{}(total, other.total), has_message || other.has_message};
  }
};

struct Plus {
  template <class T>
  __device__ T operator()(const T& a, const T& b) const {
    return a + b;
  }
};

template <class R, class Stored>
__global__ void sweep_kernel(StripsView strips, const Stored* data, const typename R::Message* __restrict__ messages,
                             Inbox<R> inbox, R rule) {
  using Part = PartOfRow<R>;
  const auto deposit = [&](std::uint32_t row, const Part& part) {
    if (part.arrived()) inbox.template add_shared<DeviceAtomics>(strips.targets[row], part.total);
  };
  for (std::size_t strip = grid_thread() / kWarp; strip < strips.count; strip += grid_threads() / kWarp) {
    // All loads come first, so that they are in flight together. Edges are read once, and should not displace messages.
    const std::size_t first = strip * kStripEdges + lane();
    std::uint32_t edges[kLaneEdges];
    typename R::Message arriving[kLaneEdges];
    std::uint32_t rows_ended = 0;
#pragma unroll
    for (unsigned i = 0; i < kLaneEdges; ++i) edges[i] = __ldcs(strips.edges + first + i * kWarp);
#pragma unroll
    for (unsigned i = 0; i < kLaneEdges; ++i) {
      const std::uint32_t source = edges[i] & ~kEndsRow;
      arriving[i] = source == kNoSource ? silence<R>() : carry(rule, messages[source], data, first + i * kWarp);
      rows_ended += edges[i] / kEndsRow;
    }

    const std::uint32_t first_row = strips.first_rows[strip] + scan_lanes(rows_ended, Plus{}) - rows_ended;
    std::uint32_t row = first_row;
    Part head;  // of the first row, which may have begun in lower lanes
    Part tail;  // of the row that is still open
#pragma unroll
    for (unsigned i = 0; i < kLaneEdges; ++i) {
      tail = tail + Part::of(arriving[i]);
      if (edges[i] < kEndsRow) continue;
      if (row == first_row) head = tail;
      if (row != first_row) deposit(row, tail);
      tail = {};
      ++row;
    }

    // The open row began in the nearest lane at or below this one that ended a row.
    const unsigned enders = __ballot_sync(kAllLanes, rows_ended > 0) & (kAllLanes >> (kWarp - 1 - lane()));
    const Part open = scan_lanes(tail, Plus{}, kWarp - 1 - __clz(static_cast<int>(enders | 1)));
    const Part lower = from_lower_lane(open, 1);
    if (rows_ended > 0) deposit(first_row, lane() > 0 ? lower + head : head);
    if (lane() == kWarp - 1) deposit(row, open);
  }
}

}  // namespace alhena::detail
