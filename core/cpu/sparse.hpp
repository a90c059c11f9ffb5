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
  struct Link {
    EdgeCount end;    // the position after the list's last
    EdgeCount shift;  // from a position to its edge, modulo 2^64
  };

 public:
  // Takes edges_of(0) to edges_of(count - 1).
  template <class EdgesOf>
  void assign(std::size_t count, const EdgesOf& edges_of) {
    if (links_.size() < count) links_ = HostArray<Link>(2 * count);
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

  IdRange positions() const { return {0, count_ > 0 ? links_[count_ - 1].end : 0}; }

  // The lists that hold some positions, of which there are any, and a function that gives each one's edges there.
  IdRange lists_in(IdRange positions) const { return {list_at(positions.begin), list_at(positions.end - 1) + 1}; }
  auto edges_in(IdRange positions) const {
    return [positions, links = links_.data()](std::size_t list) {
      const EdgeCount first = std::max(positions.begin, list > 0 ? links[list - 1].end : 0);
      return IdRange{first + links[list].shift, std::min(positions.end, links[list].end) + links[list].shift};
    };
  }

  // Calls body(some positions) in parallel, for runs that cover them.
  template <class Body>
  static void share_out(IdRange positions, const Body& body) {
    const std::size_t most_tasks = thread_count() > 1 ? kTasksPerThread * thread_count() : 1;
    const std::size_t tasks = std::min(divide_up(positions.size(), kLeastEdgesPerTask), most_tasks);
    parallel_tasks(tasks, [&](std::size_t task) {
      const IdRange part = even_share(positions.size(), task, tasks);
      body(IdRange{positions.begin + part.begin, positions.begin + part.end});
    });
  }

 private:
  static constexpr EdgeCount kLeastEdgesPerTask = 1 << 12;
  static constexpr std::size_t kTasksPerThread = 16;

  std::size_t list_at(EdgeCount position) const {
    const auto is_before = [position](const Link& link) { return link.end <= position; };
    return std::partition_point(links_.begin(), links_.begin() + count_, is_before) - links_.begin();
  }

  HostArray<Link> links_;
  std::size_t count_ = 0;
};

// Calls visit(atomics, item, edge) for each of each item's `edges`, and queues what it chooses.
template <class Items, class Visit>
void expand_lists(std::size_t count, const Items& items, const Visit& visit, HostQueue& queue, ListChain& chain) {
  chain.assign(count, [items](std::size_t i) { return items(i).edges; });
  ListChain::share_out(chain.positions(), [&](IdRange positions) {
    HostQueue::Writer emit(queue);
    const IdRange lists = chain.lists_in(positions);
    const auto edges_of = chain.edges_in(positions);
    for (std::size_t i = lists.begin; i < lists.end; ++i)
      emit.each(edges_of(i), [visit, item = items(i)](EdgeCount edge) { return visit(LoopAtomics{}, item, edge); });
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
