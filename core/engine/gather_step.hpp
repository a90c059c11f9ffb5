// A step for what no combiner can express: each target sees all of its messages at once.
#pragma once

#include <cstddef>
#include <span>

#include "alhena/core/engine/engine.hpp"

namespace alhena {
namespace detail {

template <class R>
struct SignalOf {
  R rule;
  ALHENA_HD typename R::Message operator()(Vertex source) const { return rule.signal(source); }
};

// One direction's edges, and its sources' messages.
template <class Message>
struct GatherSide {
  ListsView lists;
  const Message* messages = nullptr;

  ALHENA_HD EdgeCount edges_before(std::size_t target) const {
    return lists.offsets != nullptr ? lists.offsets[target] : 0;
  }

  // Returns the end of what it wrote.
  ALHENA_HD Message* copy_messages(std::size_t target, Message* to) const {
    const EdgeCount end = edges_before(target + 1);
    for (EdgeCount edge = edges_before(target); edge < end; ++edge) *to++ = messages[lists.neighbours[edge]];
    return to;
  }
};

// A target's room holds its scratch space and then its messages, in units that keep both aligned.
template <class R>
struct GatherInto {
  using Message = typename R::Message;
  using Scratch = typename R::Scratch;
  static constexpr std::size_t kScratchBytes =
      divide_up(R::kScratchPerMessage * sizeof(Scratch), alignof(Message)) * alignof(Message);
  static constexpr std::size_t kBytesPerEdge =
      divide_up(kScratchBytes + sizeof(Message), alignof(Scratch)) * alignof(Scratch);

  R rule;
  GatherSide<Message> first;
  GatherSide<Message> second;

  ALHENA_HD EdgeCount edges_before(std::size_t target) const {
    return first.edges_before(target) + second.edges_before(target);
  }

  ALHENA_HD void operator()(std::size_t target, std::byte* room) const {
    const std::size_t count = edges_before(target + 1) - edges_before(target);
    if (count == 0) return;
    auto* const messages = reinterpret_cast<Message*>(room + count * kScratchBytes);
    second.copy_messages(target, first.copy_messages(target, messages));
    rule.slot(Vertex{static_cast<std::uint32_t>(target)}, std::span(messages, count),
              std::span(reinterpret_cast<Scratch*>(room), count * R::kScratchPerMessage));
  }
};

}  // namespace detail

// Every vertex signals, and each target that has edges gets one call of
//   void slot(Vertex target, std::span<Message> messages, std::span<Scratch> scratch) const
// with a message for each edge, in no fixed order, and R::kScratchPerMessage unset Scratch items for each. One thread
// runs a slot, on a GPU too. Collective.
template <class Engine, GatherRule R>
void gather_edges(Engine& engine, const R& rule, Direction direction = Direction::forward) {
  using Message = typename R::Message;
  auto& context = context_of(engine);
  const IdRange sides = context.sides(direction);
  context.require({.pull = true}, sides);
  const std::size_t stride = detail::most_sources(context, sides);
  Message* messages = context.messages.template reserve<Message>(context.backend, stride * sides.size());

  detail::GatherInto<R> gather{rule, {}, {}};
  for (std::size_t side = sides.begin; side < sides.end; ++side, messages += stride) {
    const detail::StoreMessage<Message, detail::SignalOf<R>> store{messages, {rule}};
    detail::apply_to_members(context.backend, store, {nullptr, context.owned}, Sum{});
    if (context.communicator().size() > 1) detail::start_mirroring(context, side, messages)->wait();
    const detail::GatherSide<Message> edges{context.backend.pull_lists(side), messages};
    (side == sides.begin ? gather.first : gather.second) = edges;
  }
  context.backend.for_each_with_room(context.owned, gather);
}

}  // namespace alhena
