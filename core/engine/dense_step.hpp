// A dense step: every source has a message, perhaps silence, and every target pulls.
#pragma once

#include <cstddef>
#include <memory>

#include "alhena/core/engine/delivery.hpp"
#include "alhena/core/graph/host_layouts.hpp"

namespace alhena::detail {

template <class Message, class Function>
struct StoreMessage {
  Message* messages;
  Function message_of;

  ALHENA_HD void operator()(Vertex source) const { messages[source.index] = message_of(source); }
};

// Owned vertices and mirrors, on the side that has most.
inline std::size_t most_sources(const Shard& shard, IdRange sides) {
  return std::max(shard.sides[sides.begin].mirrors.starts.back(), shard.sides[sides.end - 1].mirrors.starts.back());
}

// Starts copying owned vertices' values to their mirrors, which lie after them in `values`. Collective.
template <class Backend, class T>
std::unique_ptr<Transfer> start_mirroring(Context<Backend>& context, std::size_t side, T* values) {
  const Mirrors& mirrors = context.shard.sides[side].mirrors;
  const std::size_t count = mirrors.exported.items.size();
  T* const outgoing = context.outgoing.template reserve<T>(context.backend, count);
  context.backend.for_each(count, GatherItems<T>{outgoing, values, context.exported[side].data()});
  return context.backend.start(byte_spans<const T>(outgoing, mirrors.exported.offsets),
                               byte_spans(values, mirrors.starts));
}

template <class EdgeData, class Backend, class R>
auto dense_step(Context<Backend>& context, const R& rule, Members active, IdRange sides) {
  using Message = typename R::Message;
  using Signaller = CallSignal<R, EdgeData>;
  Backend& backend = context.backend;
  const SourceInfo& info = context.shard.info;
  const bool is_alone = context.communicator().size() == 1;
  const bool sweeps = backend.template sweeps<R>();

  Message* const messages = context.messages.template reserve<Message>(backend, most_sources(context.shard, sides));
  if (active.count < context.owned) context.fill(messages, context.owned, silence<R>());
  apply_to_members(backend, StoreMessage<Message, Signaller>{messages, {rule, info.data_bytes == 0}}, active, Sum{});

  if constexpr (Backend::kIsHost) {
    if (is_alone && sides.size() == 1 && sweeps) {
      const Inbox<R> inbox = context.template inbox<R>(backend.fused_inbox_size());
      return with_stored_type<R, EdgeData>(info, [&](auto stored) {
        return backend.template sweep_and_deliver<typename decltype(stored)::type>(sides.begin, messages, inbox, rule,
                                                                                   CallSlot<R>{rule}, context.chosen);
      });
    }
  }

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
