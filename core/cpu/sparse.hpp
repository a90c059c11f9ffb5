// Sparse steps on the CPU: visiting some vertices' lists, and packing their signals for the mirrors.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

#include "alhena/core/cpu/atomics.hpp"
#include "alhena/core/cpu/collect.hpp"
#include "alhena/core/graph/mirrors.hpp"

namespace alhena::detail {

// Some lists laid end to end, so that tasks can be equal runs of edges, and threads share a hub.
class ListChain {
 public:
  struct Link {
    EdgeCount end;    // the position after the list's last
    EdgeCount shift;  // from a position to its edge, modulo 2^64
  };

  void reserve(std::size_t count) {
    if (links_.size() < count) links_ = HostArray<Link>(2 * count);
  }

  // Takes edges_of(0) to edges_of(count - 1).
  template <class EdgesOf>
  void assign(std::size_t count, const EdgesOf& edges_of) {
    reserve(count);
    count_ = count;
    Link* const links = links_.data();
    parallel_for(count, [=](std::size_t i) {
      const IdRange edges = edges_of(i);
      links[i] = {edges.size(), edges.end};
    });
    EdgeCount end = 0;
    for (Link& link : std::span(links, count)) {
      end += link.end;
      link = {end, link.shift - end};
    }
  }

  // The same on this thread, in room that has been reserved.
  template <class EdgesOf>
  void assign_alone(std::size_t count, const EdgesOf& edges_of) {
    count_ = count;
    Link* const links = links_.data();
    EdgeCount end = 0;
    for (std::size_t i = 0; i < count; ++i) {
      const IdRange edges = edges_of(i);
      end += edges.size();
      links[i] = {end, edges.end - end};
    }
  }

  IdRange positions() const { return {0, count_ > 0 ? links_[count_ - 1].end : 0}; }
  std::span<const Link> links() const { return {links_.data(), count_}; }

  std::size_t list_at(EdgeCount position) const {
    if (position == 0) return 0;
    const auto is_before = [position](const Link& link) { return link.end <= position; };
    return std::partition_point(links_.begin(), links_.begin() + count_, is_before) - links_.begin();
  }

  // Calls body(atomics, positions) for runs that cover the chain.
  template <class Body>
  void share_out(const Body& body) const {
    const EdgeCount edges = positions().end;
    if (edges < kLeastSharedEdges || thread_count() == 1) return body(NoAtomics{}, IdRange{0, edges});
    const std::size_t tasks = std::min(divide_up(edges, kLeastEdgesPerTask), kTasksPerThread * thread_count());
    parallel_tasks(tasks, [&](std::size_t task) { body(ThreadAtomics{}, even_share(edges, task, tasks)); });
  }

 private:
  // Below this many edges, waking the threads, paying for atomics and moving the state between caches costs more than
  // one thread's doing it all.
  static constexpr EdgeCount kLeastSharedEdges = 1 << 15;
  static constexpr EdgeCount kLeastEdgesPerTask = 1 << 12;
  static constexpr std::size_t kTasksPerThread = 32;

  HostArray<Link> links_;
  std::size_t count_ = 0;
};

// Calls visit(atomics, item, edge) for each of each item's `edges`, and queues what it chooses.
template <class Items, class Visit>
void expand_lists(std::size_t count, const Items& items, const Visit& visit, HostQueue& queue, ListChain& chain) {
  chain.assign(count, [items](std::size_t i) { return items(i).edges; });
  chain.share_out([&](auto atomics, IdRange positions) {
    HostQueue::Writer emit(queue);
    const Visit local = visit;
    for (std::size_t i = chain.list_at(positions.begin); positions.begin < positions.end; ++i) {
      const auto item = items(i);
      const ListChain::Link link = chain.links()[i];
      for (const EdgeCount end = std::min(positions.end, link.end); positions.begin < end; ++positions.begin) {
        emit(local(atomics, item, positions.begin + link.shift));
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
        if (signals[i].message() == silence<R>()) continue;
        for (EdgeCount at = mirrors.offsets[signals[i].source]; at < mirrors.offsets[signals[i].source + 1]; ++at) {
          body(cursors[mirrors.places[at].rank]++, mirrors.places[at].source, signals[i].message());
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
