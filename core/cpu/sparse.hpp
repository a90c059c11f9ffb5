// Sparse steps on the CPU: visiting some vertices' lists, and packing their signals for the mirrors.
#pragma once

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <vector>

#include "alhena/core/cpu/atomics.hpp"
#include "alhena/core/cpu/collect.hpp"
#include "alhena/core/graph/mirrors.hpp"

namespace alhena::detail {

// Below this many edges, waking the threads and paying for atomics costs more than one thread's doing it all.
inline constexpr EdgeCount kLeastSharedEdges = 1 << 13;
inline constexpr EdgeCount kEdgesPerTask = 1 << 12;

// Calls visit(atomics, item, edge) for each of each item's `edges`, and queues what it chooses.
// Tasks are equal runs of edges, so threads share a hub. `ends` has room for `count` numbers.
template <class Items, class Visit>
void expand_lists(std::size_t count, const Items& items, const Visit& visit, HostQueue& queue, EdgeCount* ends) {
  EdgeCount edges = 0;
  if (thread_count() > 1) {
    parallel_for(count, [&](std::size_t i) { ends[i] = items(i).edges.size(); });
    for (std::size_t i = 0; i < count; ++i) ends[i] = edges += ends[i];
  }
  if (edges < kLeastSharedEdges) {
    HostQueue::Writer emit(queue);
    const Visit local = visit;
    for (std::size_t i = 0; i < count; ++i) {
      const auto item = items(i);
      for (EdgeCount edge = item.edges.begin; edge < item.edges.end; ++edge) emit(local(NoAtomics{}, item, edge));
    }
    return;
  }
  append_from_tasks(divide_up(edges, kEdgesPerTask), queue, [&](std::size_t task, auto& emit) {
    const Visit local = visit;
    const EdgeCount last = std::min(edges, (task + 1) * kEdgesPerTask);
    EdgeCount next = task * kEdgesPerTask;
    for (auto i = static_cast<std::size_t>(std::upper_bound(ends, ends + count, next) - ends); next < last; ++i) {
      const auto item = items(i);
      const EdgeCount shift = item.edges.end - ends[i];
      for (const EdgeCount end = std::min(last, ends[i]); next < end; ++next) {
        emit(local(ThreadAtomics{}, item, next + shift));
      }
    }
  });
}

// A copy of each signal for every mirror of its source, grouped by rank and numbered as that rank numbers its sources.
template <class R>
Parcels<Signal<typename R::Message>> pack_signals(const MirrorPlaces& mirrors, std::size_t ranks,
                                                  const Signal<typename R::Message>* signals, std::size_t count) {
  const std::size_t runs = std::clamp<std::size_t>(count / kItemsPerTask, 1, thread_count());
  std::vector<std::vector<std::size_t>> next(runs, std::vector<std::size_t>(ranks));
  const auto for_each_copy = [&](const auto& body) {
    parallel_tasks(runs, [&](std::size_t run) {
      std::vector<std::size_t> cursors = next[run];  // a copy, so that threads share no cache line
      const IdRange part = even_share(count, run, runs);
      for (std::size_t i = part.begin; i < part.end; ++i) {
        if (signals[i].message == silence<R>()) continue;
        for (EdgeCount at = mirrors.offsets[signals[i].source]; at < mirrors.offsets[signals[i].source + 1]; ++at) {
          body(cursors[mirrors.places[at].rank]++, mirrors.places[at].source, signals[i].message);
        }
      }
      next[run] = std::move(cursors);
    });
  };

  for_each_copy([](auto...) {});
  Parcels<Signal<typename R::Message>> packed{{}, {0}};
  for (std::size_t rank = 0, total = 0; rank < ranks; ++rank) {
    for (auto& cursors : next) total += std::exchange(cursors[rank], total);
    packed.offsets.push_back(total);
  }
  packed.items = HostArray<Signal<typename R::Message>>(packed.offsets.back());
  for_each_copy([&](std::size_t at, std::uint32_t source, const auto& message) {
    packed.items[at] = {source, message};
  });
  return packed;
}

}  // namespace alhena::detail
