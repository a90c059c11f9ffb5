// Dense steps over lists on the CPU, for rules that skip targets or stop early. One thread has each target. Targets go
// in batches, through loops with no branch on their state, so that many cache misses are in flight at once.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "alhena/core/base/inbox.hpp"
#include "alhena/core/cpu/collect.hpp"
#include "alhena/core/graph/edge_data.hpp"
#include "alhena/core/graph/lists.hpp"

namespace alhena::detail {

template <class R, class Stored>
class Puller {
  using Message = typename R::Message;
  using Combine = typename R::Combine;

 public:
  Puller(const R& rule, Inbox<R> inbox, ListsView lists, const Message* messages)
      : rule_(rule), inbox_(inbox), lists_(lists), messages_(messages) {}

  // Adds the messages of the targets that the rule wants, and queues each that had none before.
  [[gnu::noinline]] void pull(IdRange targets, HostQueue& touched) const {
    const Puller local = *this;
    HostQueue::Writer emit(touched);
    Batch batch;
    for (std::size_t target = targets.begin; target < targets.end;) {
      std::size_t count = 0;
      for (; target < targets.end && count < kBatch; ++target) {
        const IdRange edges = local.lists_.edges(target);
        const Vertex vertex{static_cast<std::uint32_t>(target)};
        batch[count] = {edges.begin, static_cast<std::uint32_t>(edges.size()), vertex};
        count += (wants(local.rule_, vertex) & (edges.end > edges.begin)) ? 1 : 0;
      }
      for (std::size_t i = 0; i < count; ++i) __builtin_prefetch(local.lists_.neighbours + batch[i].first);
      for (std::size_t i = 0; i < count; ++i) {
        if (!TakesAny<Combine> && i + kListsAhead < count) local.prefetch_messages(batch[i + kListsAhead]);
        local.read_list(batch[i], emit);
      }
    }
  }

 private:
  static constexpr std::size_t kBatch = 256;
  static constexpr std::size_t kListsAhead = 8;
  static constexpr std::uint32_t kPrefetchedEdges = 32;

  // A target's list.
  struct List {
    EdgeCount first;
    std::uint32_t size;
    Vertex target;
  };
  using Batch = std::array<List, kBatch>;

  Message along(EdgeCount edge) const {
    return carry(rule_, messages_[lists_.neighbours[edge]], data_as<Stored>(lists_.data), edge);
  }

  void prefetch_messages(List list) const {
    for (EdgeCount edge = list.first; edge < list.first + std::min(list.size, kPrefetchedEdges); ++edge) {
      __builtin_prefetch(messages_ + lists_.neighbours[edge]);
    }
  }

  void read_list(List list, HostQueue::Writer& emit) const {
    typename Inbox<R>::Total total = Inbox<R>::identity();
    bool arrived = false;
    for (EdgeCount edge = list.first; edge < list.first + list.size; ++edge) {
      const Message message = along(edge);
      total = Combine{}(total, static_cast<typename Inbox<R>::Total>(message));
      arrived |= !(message == silence<R>());
      if (TakesAny<Combine> && arrived) break;
    }
    if (!arrived) return;
    const bool is_first = inbox_.add_alone(list.target.index, total);
    if constexpr (!ServesEveryTarget<R>) emit({list.target, is_first});
  }

  R rule_;
  Inbox<R> inbox_;
  ListsView lists_;
  const Message* messages_;
};

}  // namespace alhena::detail
