// The sparse step that can run any rule on the CPU: pushes, as many as it has sides and senders, and then the slots.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>
#include <utility>

#include "alhena/core/base/inbox.hpp"
#include "alhena/core/cpu/bins.hpp"
#include "alhena/core/cpu/marks.hpp"
#include "alhena/core/graph/pushes.hpp"
#include "alhena/core/graph/shard.hpp"

namespace alhena::detail {

class PushStep {
 public:
  explicit PushStep(const Shard& shard)
      : paths_(shard.tuning.paths),
        least_binned_(shard.tuning.least_binned_messages),
        bins_(shard.owned().size(), least_binned_),
        marks_(shard.owned().size()) {}

  template <class Stored, class Step, class R = typename Step::Rule, class Message = typename R::Message>
  void push(const Step& step, const Lists& lists, const Signal<Message>* signals, std::size_t count) {
    const PushesOf<R> pushes{signals, lists.view()};
    chain_.assign(count, [pushes](std::size_t i) { return pushes(i).edges; });
    const EdgeCount edges = chain_.positions().size();
    if constexpr (OnlyMarks<R, Stored>) {
      if (marks_.pay_for(edges) && paths_.take(Path::bitmap_push)) return marks_.set(chain_, lists.neighbours.data());
    }
    paths_.note(Path::push);
    const Pusher<R, Stored, Terrain::any> pusher(step.rule, lists);
    const EdgeCount wave = least_binned_ * std::min<std::size_t>(thread_count(), 64);
    for (EdgeCount first = 0; first < edges; first += wave) {
      if (bins_.is_full()) spill(step);
      bins_.reserve(std::min(wave, edges - first), sizeof(Signal<Message>));
      ListChain::share_out({first, std::min(edges, first + wave)}, [&](IdRange positions) {
        const IdRange sources = chain_.lists_in(positions);
        const auto push_of = [=, edges_of = chain_.edges_in(positions)](std::size_t i) {
          pusher.prefetch_list(edges_of(std::min(i + kListsAhead, sources.end - 1)));
          return Push<Message>{edges_of(i), signals[i].message()};
        };
        pusher.push(sources, push_of, [this](Arrivals<Message> arrivals) { bins_.add(arrivals); });
      });
    }
  }

  template <class Step, class R = typename Step::Rule>
  typename Step::Total deliver(const Step& step) {
    if constexpr (OnlyMarks<R> && !ServesEveryTarget<R>) {
      const auto slot = [call_slot = step.call_slot()](Vertex target) { return call_slot(target, !silence<R>()); };
      if (marks_.are_set() && !has_spilled_)
        return marks_.deliver<typename Step::Result>(bins_, step.context.chosen, step.rule, slot);
    }
    if (ServesEveryTarget<R> || has_spilled_) {
      spill(step);
      has_spilled_ = false;
      return step.deliver_to_all();
    }
    const Inbox<R> inboxes = step.inbox(thread_count() * bins_.places());
    return bins_.collect_from<typename Step::Result>(step.context.chosen, [&](std::uint32_t bin, auto& emit) {
      deliver_bin(bin, inboxes.from(thread_number() * bins_.places()), step.call_slot(), emit);
    });
  }

 private:
  static constexpr std::size_t kListsAhead = 48;

  // Empties the bins, and any marks, into an inbox for all targets.
  template <class Step, class R = typename Step::Rule, class Message = typename R::Message>
  void spill(const Step& step) {
    const Inbox<R> inbox = step.inbox(step.context.owned);
    if constexpr (OnlyMarks<R>) {
      if (marks_.are_set()) {
        marks_.deliver<Nothing>(bins_, step.context.chosen, step.rule, [inbox](Vertex target) {
          inbox.add_alone(target.index, !silence<R>());
          return Nothing{};
        });
      }
    }
    bins_.collect_from<Nothing>(step.context.chosen, [&](std::uint32_t bin, auto&) {
      bins_.empty<Message>(bin, [inbox](std::span<const Signal<Message>> signals) {
        for (const auto& signal : signals) inbox.add_alone(signal.source, signal.message());
      });
    });
    has_spilled_ = true;
  }

  template <class R, class CallSlot, class Emit>
  [[gnu::noinline]] void deliver_bin(std::uint32_t bin, const Inbox<R> inbox, const CallSlot call_slot, Emit& emit) {
    using Message = typename R::Message;
    constexpr std::size_t kSlotsAhead = 32;
    const Bins::Dealer deal = bins_.dealer();
    Vertex* const listed = bins_.scratch();
    std::size_t count = 0;
    bins_.empty<Message>(bin, [&](std::span<const Signal<Message>> signals) {
      const auto add = [=](std::size_t i) {
        const std::uint32_t place = deal.place_of(signals[i].source);
        return Choice{{place}, inbox.add_alone(place, signals[i].message())};
      };
      count += list_chosen({0, signals.size()}, add, listed + count);
    });
    bins_.sort_scratch(count);
    const auto slot = [=](std::size_t i) {
      const Vertex later = deal.target_at(bin, listed[std::min(i + kSlotsAhead, count - 1)].index);
      prefetch(call_slot.rule, later);
      prefetch_slot(call_slot.rule, later);
      return call_slot(deal.target_at(bin, listed[i].index), inbox.take(listed[i].index));
    };
    if constexpr (GoesAhead<R>) {
      if (goes_ahead(call_slot.rule)) {  // most must wait for a later bucket, and are now in the cache
        HostQueue::Writer to_pile(*call_slot.rule.ahead.pile);
        const std::span changed(listed, list_chosen({0, count}, slot, listed));
        const std::span now = sort_out(call_slot.rule.ahead, changed, to_pile, listed);
        return emit.each({0, now.size()}, [now](std::size_t i) { return Choice{now[i], true}; });
      }
    }
    emit.each({0, count}, slot);
  }

  Paths paths_;
  std::size_t least_binned_;
  ListChain chain_;
  Bins bins_;
  Marks marks_;
  bool has_spilled_ = false;
};

}  // namespace alhena::detail
