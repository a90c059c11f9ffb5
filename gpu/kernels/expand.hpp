// Visits the edges of some lists. The lists are laid end to end and every warp takes an equal run, so a hub's edges
// are spread over the whole card.
#pragma once

#include <cstddef>

#include "alhena/core/base/inbox.hpp"
#include "alhena/core/graph/mirrors.hpp"
#include "alhena/core/graph/pushes.hpp"
#include "alhena/gpu/kernels/warp.hpp"

namespace alhena::detail {

// One more entry than there are items, so that a scan leaves the total at the end.
template <class Items>
struct StoreListSizes {
  Items items;
  std::size_t count;
  EdgeCount* sizes;
  __device__ void operator()(std::size_t i) const { sizes[i] = i < count ? items(i).edges.size() : 0; }
};

// The last list from `low` to `high` that starts at or before `position`.
__device__ inline std::size_t list_at(const EdgeCount* starts, std::size_t low, std::size_t high, EdgeCount position) {
  while (low < high) {
    const std::size_t middle = high - (high - low) / 2;
    if (starts[middle] <= position) {
      low = middle;
    } else {
      high = middle - 1;
    }
  }
  return low;
}

// The total is read on the card, so the host launches this without waiting for the scan.
template <class Items, class Visit>
__global__ void expand_kernel(std::size_t count, const EdgeCount* starts, Items items, Visit visit, QueueView queue) {
  constexpr EdgeCount kRun = 8 * kWarp;  // edges that share one search of all the lists
  const EdgeCount total = starts[count];
  for (EdgeCount begin = grid_thread() / kWarp * kRun; begin < total; begin += grid_threads() / kWarp * kRun) {
    const EdgeCount end = begin + kRun < total ? begin + kRun : total;
    std::size_t list = list_at(starts, 0, count - 1, begin);
    const std::size_t last = list_at(starts, list, count - 1, end - 1);
    for (EdgeCount position = begin + lane(); position - lane() < end; position += kWarp) {
      Choice choice{};
      if (position < end) {
        list = list_at(starts, list, last, position);
        const auto item = items(list);
        choice = visit(DeviceAtomics{}, item, item.edges.begin + (position - starts[list]));
      }
      append_chosen(queue, choice);
    }
  }
}

// Chooses the edge's target if this is the first message to reach it.
template <class R, class Stored>
struct PushAlongEdge {
  R rule;
  Inbox<R> inbox;
  const std::uint32_t* targets;
  const Stored* data;

  __device__ Choice operator()(DeviceAtomics, const Push<typename R::Message>& push, EdgeCount edge) const {
    const Vertex target{targets[edge]};
    const typename R::Message message = carry(rule, push.message, data, edge);
    if (!wants(rule, target, message)) return {};
    const bool is_first = inbox.template add_shared<DeviceAtomics>(target.index, message);
    return {target, is_first && !ServesEveryTarget<R>};
  }
};

// Copies a signal to one of its mirrors' ranks. Each rank's region has room for every vertex that it mirrors.
template <class Message>
struct PackForMirror {
  const MirrorPlace* places;
  EdgeCount* next;  // for each rank
  Signal<Message>* packed;

  __device__ Choice operator()(DeviceAtomics, const Push<Message>& push, EdgeCount mirror) const {
    packed[DeviceAtomics::add(next[places[mirror].rank], EdgeCount{1})] = {places[mirror].source, push.message};
    return {};
  }
};

}  // namespace alhena::detail
