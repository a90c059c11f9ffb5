// The two ends of a step, which are the same in both modes: calling signals, and calling slots.
#pragma once

#include <cstddef>
#include <type_traits>

#include "alhena/core/engine/context.hpp"

namespace alhena::detail {

// Where no weights are stored every edge does the same to a message, so that is done once, here. A gather's rule has no
// combiner, and so no message that is silence.
template <class R, class EdgeData, bool kHasSilence = true>
struct CallSignal {
  R rule;
  bool weights_are_one;

  ALHENA_HD typename R::Message operator()(Vertex source) const {
    const typename R::Message message = rule.signal(source);
    if constexpr (std::is_same_v<EdgeData, Weight> && ReadsEdges<R, Weight>) {
      bool goes_along = weights_are_one;
      if constexpr (kHasSilence) goes_along = goes_along && !(message == silence<R>());
      if (goes_along) return rule.along(message, Weight{1});
    }
    return message;
  }
};

template <class EdgeData, class Backend, class R>
CallSignal<R, EdgeData> signaller(const Context<Backend>& context, const R& rule) {
  return {rule, context.shard.info.data_bytes == 0};
}

// What a slot's result is collected as.
template <class R, class Result = SlotResult<R>>
using Delivered = std::conditional_t<std::is_same_v<Result, bool>, Choice,
                                     std::conditional_t<std::is_void_v<Result>, Nothing, Result>>;

// Empties one place of an inbox into its target's slot.
template <class R>
struct CallSlot {
  R rule;

  ALHENA_HD Delivered<R> operator()(const Inbox<R>& inbox, std::size_t place, Vertex target) const {
    if (!ServesEveryTarget<R> && !inbox.holds(place)) return {};
    const typename R::Message message = inbox.take(place);
    if (!wants(rule, target)) return {};
    return (*this)(target, message);
  }

  // For a target that is known to be wanted.
  ALHENA_HD Delivered<R> operator()(Vertex target, const typename R::Message& message) const {
    if constexpr (std::is_same_v<Delivered<R>, Choice>) {
      return {target, rule.slot(target, message)};
    } else if constexpr (std::is_same_v<Delivered<R>, Nothing>) {
      rule.slot(target, message);
      return {};
    } else {
      return rule.slot(target, message);
    }
  }
};

template <class R>
struct DeliverToMembers {
  CallSlot<R> call_slot;
  Inbox<R> inbox;
  Members targets;

  ALHENA_HD Delivered<R> operator()(std::size_t i) const { return call_slot(inbox, targets[i].index, targets[i]); }
};

// Runs the slots of the first `count` targets, a number that may be on the device. Returns this rank's sum of their
// results, or queues the vertices that they choose.
template <class Backend, class R, class Count>
auto deliver(Context<Backend>& context, const R& rule, Inbox<R> inbox, const Vertex* targets, Count count) {
  const DeliverToMembers<R> each{{rule}, inbox, {targets}};
  if constexpr (std::is_same_v<Delivered<R>, Choice>) {
    context.backend.append(count, each, context.chosen);
    return Nothing{};
  } else if constexpr (std::is_same_v<Delivered<R>, Nothing>) {
    context.backend.for_each(count, each);
    return Nothing{};
  } else {
    return context.backend.reduce(count, each, Sum{});
  }
}

// The same after messages were added one by one, with each new target queued in `touched`.
template <class Backend, class R>
auto deliver_to_touched(Context<Backend>& context, const R& rule, Inbox<R> inbox) {
  Members targets{nullptr, context.owned};
  if constexpr (!ServesEveryTarget<R>) {
    targets = {context.touched.data(), context.touched.size()};
    context.touched.clear();
  }
  return deliver(context, rule, inbox, targets.list, targets.count);
}

// A step over one side, as a back end gets it. That ends as `deliver` does, and returns the Total.
template <class Backend, class R, class Data>
struct Step {
  using Rule = R;
  using EdgeData = Data;
  using Result = Delivered<R>;
  using Total = std::conditional_t<std::is_same_v<Result, Choice>, Nothing, Result>;

  Context<Backend>& context;
  const R& rule;
  Members active;
  std::size_t side;

  CallSignal<R, EdgeData> message_of() const { return signaller<EdgeData>(context, rule); }
  CallSlot<R> call_slot() const { return {rule}; }
  Inbox<R> inbox(std::size_t size) const { return context.template inbox<R>(size); }
  Total deliver_to_all() const { return deliver(context, rule, inbox(context.owned), nullptr, context.owned); }

  template <class Body>
  auto with_stored_type(const Body& body) const {
    return detail::with_stored_type<R, EdgeData>(context.shard.info, body);
  }
};

// Turns what `deliver` left into a step's result. Collective.
template <class R, class Backend, class Total>
auto finish_step(Context<Backend>& context, [[maybe_unused]] const Total& total) {
  if constexpr (std::is_same_v<SlotResult<R>, bool>) {
    return context.take_chosen();
  } else if constexpr (!std::is_void_v<SlotResult<R>>) {
    return context.communicator().sum(total);
  }
}

}  // namespace alhena::detail
