// A dense step: every source has a message, perhaps silence, and every target pulls.
#pragma once

#include <cstddef>
#include <memory>

#include "alhena/core/engine/delivery.hpp"
#include "alhena/core/graph/sides.hpp"

namespace alhena::detail {

template <class Message, class Function>
struct StoreMessage {
  Message* messages;
  Function message_of;

  ALHENA_HD void operator()(Vertex source) const { messages[source.index] = message_of(source); }
};

// Owned vertices and mirrors, on the side that has most.
template <class Backend>
std::size_t most_sources(const Context<Backend>& context, IdRange sides) {
  return std::max(context.mirrors(sides.begin).starts.back(), context.mirrors(sides.end - 1).starts.back());
}

template <class T, class Function>
struct Export {
  T* outgoing;
  Function value_of;
  const std::uint32_t* exported;

  ALHENA_HD void operator()(std::size_t i) const { outgoing[i] = value_of(Vertex{exported[i]}); }
};

// Starts sending value_of(vertex) to each vertex's mirrors, which lie after the owned vertices in `values`. Collective.
template <class Backend, class T, class Function>
std::unique_ptr<Transfer> start_mirroring(Context<Backend>& context, std::size_t side, T* values,
                                          const Function& value_of) {
  const Mirrors& mirrors = context.mirrors(side);
  const std::size_t count = mirrors.exported.items.size();
  T* const outgoing = context.outgoing.template reserve<T>(context.backend, count);
  context.backend.for_each(count, Export<T, Function>{outgoing, value_of, context.exported[side].data()});
  return context.backend.start(byte_spans<const T>(outgoing, mirrors.exported.offsets),
                               byte_spans(values, mirrors.starts));
}

// The same for the owned vertices' own entries.
template <class Backend, class T>
std::unique_ptr<Transfer> start_mirroring(Context<Backend>& context, std::size_t side, T* values) {
  return start_mirroring(context, side, values, ValueOf<T>{View<const T>(values)});
}

// Each owned vertex's message, with room after them for the mirrors'.
template <class EdgeData, class Backend, class R>
auto* store_messages(Context<Backend>& context, const R& rule, Members active, IdRange sides) {
  using Message = typename R::Message;
  using Store = StoreMessage<Message, CallSignal<R, EdgeData>>;
  auto* const messages = context.messages.template reserve<Message>(context.backend, most_sources(context, sides));
  if (active.count < context.owned) context.fill(messages, context.owned, silence<R>());
  apply_to_members(context.backend, Store{messages, signaller<EdgeData>(context, rule)}, active, Sum{});
  return messages;
}

// A CPU's sweep of one side, which runs the slots as it goes.
template <class EdgeData, class Backend, class R>
auto fused_step(Context<Backend>& context, const R& rule, Members active, IdRange sides) {
  auto& sweeper = context.backend.sweeper();
  const HostLayouts& side = context.backend.layouts(sides.begin);
  const bool is_alone = context.communicator().size() == 1;
  const CallSlot<R> call_slot{rule};
  const auto over_patches = [&](const auto& message_of) {
    return sweeper.template deliver_patches<R>(*side.patches, message_of, call_slot, context.chosen);
  };
  if constexpr (SignalsPurely<R>) {
    if (side.patches && is_alone && active.count == context.owned)
      return over_patches(signaller<EdgeData>(context, rule));
  }
  typename R::Message* const messages = store_messages<EdgeData>(context, rule, active, sides);
  const std::unique_ptr<Transfer> transfer = is_alone ? nullptr : start_mirroring(context, sides.begin, messages);
  if (side.patches) {
    if (transfer) transfer->wait();
    return over_patches(ValueOf<typename R::Message>{View(messages)});
  }
  const Inbox<R> inbox = context.template inbox<R>(sweeper.tile_inbox_size(is_alone ? 0 : context.owned));
  return sweeper.template deliver_tiles<EdgeData>(*side.tiles, messages, transfer.get(), inbox, rule, call_slot,
                                                  context.chosen);
}

template <class EdgeData, class Backend, class R>
auto dense_step(Context<Backend>& context, const R& rule, Members active, IdRange sides) {
  Backend& backend = context.backend;
  const SourceInfo& info = context.shard.info;
  const bool is_alone = context.communicator().size() == 1;
  const bool sweeps = context.template sweeps<R>();
  context.require({.sweep = sweeps, .pull = !sweeps}, sides);
  if constexpr (Backend::kIsHost) {
    if (sides.size() == 1 && sweeps) return fused_step<EdgeData>(context, rule, active, sides);
  }

  typename R::Message* const messages = store_messages<EdgeData>(context, rule, active, sides);
  const Inbox<R> inbox = context.template inbox<R>(context.owned);
  for (std::size_t side = sides.begin; side < sides.end; ++side) {
    const std::unique_ptr<Transfer> transfer = is_alone ? nullptr : start_mirroring(context, side, messages);
    with_stored_type<R, EdgeData>(info, [&](auto stored) {
      using Stored = typename decltype(stored)::type;
      if (sweeps) backend.template sweep<Stored>(side, Sources::owned, messages, inbox, rule, transfer.get());
      if (transfer) transfer->wait();
      if (sweeps && transfer) backend.template sweep<Stored>(side, Sources::mirrors, messages, inbox, rule, nullptr);
      // Lists are read in one go, since the edge that ends a search may be a mirror's.
      if (!sweeps) backend.template pull<Stored>(side, messages, inbox, rule, context.touched);
    });
  }
  if (Backend::kIsHost && !sweeps) return deliver_to_touched(context, rule, inbox);
  return deliver(context, rule, inbox, Members{nullptr, context.owned});
}

}  // namespace alhena::detail
