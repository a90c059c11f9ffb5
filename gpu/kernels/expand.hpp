// Visits the edges of some lists. A warp takes 32 lists, and lays the short ones end to end. It sets the long ones
// aside for a second kernel, which cuts them into runs, so that a hub's edges are spread over the whole card.
#pragma once

#include <cstddef>
#include <cstdint>

#include "alhena/core/base/inbox.hpp"
#include "alhena/core/base/search.hpp"
#include "alhena/core/graph/mirrors.hpp"
#include "alhena/core/graph/pushes.hpp"
#include "alhena/gpu/kernels/warp.hpp"

namespace alhena::detail {

// A warp's lanes go through at most this many edges each, one after another, before it takes more work.
inline constexpr EdgeCount kShortList = 32;
inline constexpr EdgeCount kRunEdges = 4 * kWarp;  // of a long list, which share one search for it

// The runs of the long lists are numbered end to end. One addition takes both a list's place and its runs, so
// `first_runs` is sorted.
struct LongLists {
  static constexpr std::uint64_t kOneRun = std::uint64_t{1} << 32;

  std::uint32_t* items = nullptr;  // null if every list is to count as short
  std::uint32_t* first_runs = nullptr;
  std::uint64_t* counts = nullptr;  // the lists, plus kOneRun for each run

  // For a whole warp. Returns the edges that are left to it.
  __device__ EdgeCount add_if_long(std::size_t item, EdgeCount edges) const {
    const bool is_long = edges > kShortList;
    if (items == nullptr || __ballot_sync(kAllLanes, is_long) == 0) return edges;
    const std::uint64_t own = is_long ? 1 + kOneRun * divide_up(edges, kRunEdges) : 0;
    const std::uint64_t so_far = scan_lanes(own, Sum{});
    const std::uint64_t others = lane() == kWarp - 1 ? DeviceAtomics::add(*counts, so_far) : 0;
    const std::uint64_t before = __shfl_sync(kAllLanes, others, kWarp - 1) + so_far - own;
    if (!is_long) return edges;
    items[before % kOneRun] = static_cast<std::uint32_t>(item);
    first_runs[before % kOneRun] = static_cast<std::uint32_t>(before / kOneRun);
    return 0;
  }
};

struct NoPreparation {
  __device__ void operator()(std::size_t) const {}
};

template <class Prepare, class Items, class Visit>
__global__ void expand_kernel(Count item_count, Prepare prepare, Items items, Visit visit, QueueView queue,
                              LongLists long_lists) {
  __shared__ EdgeCount block_starts[kMostWarps * kWarp];
  EdgeCount* const starts = block_starts + (threadIdx.x - lane());
  const std::size_t count = item_count.read();
  for (std::size_t i = grid_thread(); i - lane() < count; i += grid_threads()) {
    if (i < count) prepare(i);
    const EdgeCount edges = long_lists.add_if_long(i, i < count ? items(i).edges.size() : 0);
    const EdgeCount end = scan_lanes(edges, Sum{});
    const EdgeCount total = __shfl_sync(kAllLanes, end, kWarp - 1);
    starts[lane()] = end - edges;
    __syncwarp();  // lanes read each other's starts, and what they prepared
    for (EdgeCount position = lane(); position - lane() < total; position += kWarp) {
      Choice choice{};
      if (position < total) {
        const std::size_t list = range_holding(starts, kWarp, position);
        const auto item = items(i - lane() + list);
        choice = visit(DeviceAtomics{}, item, item.edges.begin + (position - starts[list]));
      }
      append_chosen(queue, choice);
    }
    __syncwarp();
  }
}

template <class Items, class Visit>
__global__ void expand_long_kernel(LongLists lists, Items items, Visit visit, QueueView queue) {
  const std::uint64_t counts = *lists.counts;
  for (EdgeCount run = grid_thread() / kWarp; run < counts / LongLists::kOneRun; run += grid_threads() / kWarp) {
    const std::size_t list =
        range_holding(lists.first_runs, counts % LongLists::kOneRun, static_cast<std::uint32_t>(run));
    const auto item = items(lists.items[list]);
    const EdgeCount begin = item.edges.begin + (run - lists.first_runs[list]) * kRunEdges;
    const EdgeCount end = begin + kRunEdges < item.edges.end ? begin + kRunEdges : item.edges.end;
    for (EdgeCount edge = begin + lane(); edge - lane() < end; edge += kWarp) {
      append_chosen(queue, edge < end ? visit(DeviceAtomics{}, item, edge) : Choice{});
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
