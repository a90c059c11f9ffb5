// Pushing signals along their edges on the CPU.
//
// The plain loop mispredicts at the end of most lists, and at most targets, and each time the processor drops the cache
// misses that it had in flight. So edges go in batches, through loops with no such branch: they note each edge's list,
// carry the messages, keep those that their targets want, and add them to the inbox.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "alhena/core/base/inbox.hpp"
#include "alhena/core/cpu/sparse.hpp"
#include "alhena/core/graph/edge_data.hpp"
#include "alhena/core/graph/lists.hpp"

namespace alhena::detail {

template <class R, class Stored>
class Pusher {
  using Message = typename R::Message;

 public:
  // A rule that goes ahead is asked only about the targets of `asked`, since the others' state may be changing.
  Pusher(const R& rule, Inbox<R> inbox, ListsView lists, const Signal<Message>* signals,
         IdRange asked = {0, kMaxVertices})
      : rule_(rule),
        inbox_(inbox),
        targets_(lists.neighbours),
        data_(data_as<Stored>(lists.data)),
        signals_(signals),
        asked_(asked) {}

  // Pushes along some of the chain's positions. Calls add(target, message) for each message that is wanted, and queues
  // the target if that returns true.
  template <class Add>
  [[gnu::noinline]] void push(const ListChain& chain, IdRange positions, const Add add, HostQueue& touched) const {
    const Pusher local = *this;
    HostQueue::Writer emit(touched);
    Batch batch;
    std::size_t list = chain.list_at(positions.begin);
    for (EdgeCount first = positions.begin; first < positions.end; first += kBatch) {
      const std::size_t size = std::min<EdgeCount>(kBatch, positions.end - first);
      list = local.note_lists(batch, chain.links(), list, {first, first + size});
      local.carry_messages(batch, size);
      local.hand_over(batch, local.keep_wanted(batch, size), add, emit);
    }
  }

 private:
  static constexpr std::size_t kBatch = 256;       // so that a byte numbers its lists
  static constexpr std::size_t kNotedAtOnce = 32;  // most lists are no longer, and so take no loop
  static constexpr std::size_t kListsAhead = 24;

  struct Batch {
    std::array<std::uint8_t, kBatch + kNotedAtOnce> list_of;
    std::array<EdgeCount, kBatch> shifts;  // by list: from a place in the batch to its edge
    std::array<Message, kBatch> sent;
    std::array<std::uint32_t, kBatch> targets;
    std::array<Message, kBatch> arriving;
  };

  // Returns the list that the next batch starts from.
  std::size_t note_lists(Batch& batch, std::span<const ListChain::Link> links, std::size_t list, IdRange span) const {
    std::size_t noted = 0;
    for (std::size_t place = 0;; ++list) {
      const ListChain::Link ahead = links[std::min(list + kListsAhead, links.size() - 1)];
      __builtin_prefetch(targets_ + (ahead.end + ahead.shift));
      const ListChain::Link next = links[std::min(list + kListsAhead + 1, links.size() - 1)];
      __builtin_prefetch(targets_ + (ahead.end + next.shift));
      if constexpr (!std::is_void_v<Stored>) {
        __builtin_prefetch(data_ + (ahead.end + ahead.shift));
        __builtin_prefetch(data_ + (ahead.end + next.shift));
      }
      const std::size_t end = std::min(links[list].end, span.end) - span.begin;
      batch.shifts[noted] = links[list].shift + span.begin;
      batch.sent[noted] = signals_[list].message();
      std::size_t at = place;
      do {
        std::memset(&batch.list_of[at], static_cast<int>(noted), kNotedAtOnce);
      } while ((at += kNotedAtOnce) < end);
      if (end == span.size()) return list;
      noted += end > place ? 1 : 0;
      place = end;
    }
  }

  void carry_messages(Batch& batch, std::size_t size) const {
    for (std::size_t place = 0; place < size; ++place) {
      const std::size_t list = batch.list_of[place];
      const EdgeCount edge = batch.shifts[list] + place;
      const Vertex target{targets_[edge]};
      if constexpr (requires { rule_.prefetch(target); }) rule_.prefetch(target);
      batch.targets[place] = target.index;
      batch.arriving[place] = batch.sent[list];
      if constexpr (!std::is_void_v<Stored>) batch.arriving[place] = rule_.along(batch.sent[list], data_[edge]);
    }
  }

  std::size_t keep_wanted(Batch& batch, std::size_t size) const {
    std::size_t kept = 0;
    for (std::size_t place = 0; place < size; ++place) {
      const std::uint32_t target = batch.targets[kept] = batch.targets[place];
      const Message message = batch.arriving[kept] = batch.arriving[place];
      kept += (GoesAhead<R> && target - asked_.begin >= asked_.size()) || wants(rule_, Vertex{target}, message) ? 1 : 0;
    }
    return kept;
  }

  template <class Add>
  void hand_over(const Batch& batch, std::size_t kept, const Add& add, HostQueue::Writer& emit) const {
    for (std::size_t i = 0; i < kept; ++i) inbox_.prefetch(batch.targets[i]);
    for (std::size_t i = 0; i < kept; ++i) {
      const bool is_first = add(batch.targets[i], batch.arriving[i]);
      if constexpr (!ServesEveryTarget<R>) emit({Vertex{batch.targets[i]}, is_first});
    }
  }

  R rule_;
  Inbox<R> inbox_;
  const std::uint32_t* targets_;
  const Stored* data_;
  const Signal<Message>* signals_;
  IdRange asked_;
};

}  // namespace alhena::detail
