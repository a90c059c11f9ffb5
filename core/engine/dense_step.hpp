// A dense step: every source has a message, perhaps silence, and every target pulls.
#pragma once

#include <cstddef>
#include <memory>

#include "alhena/core/engine/delivery.hpp"
#include "alhena/core/engine/spoken_mirroring.hpp"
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

template <class Backend, class R, class EdgeData>
struct SweepStep : Step<Backend, R, EdgeData> {
  struct Sent {
    typename R::Message* messages;
    std::unique_ptr<Transfer> transfer;  // which brings the mirrors'; null on a job's only rank
  };

  // Runs the signals. Collective.
  Sent send_messages() const {
    Context<Backend>& shared = this->context;
    auto* const messages = store_messages<EdgeData>(shared, this->rule, this->active, {this->side, this->side + 1});
    return {messages, shared.communicator().size() == 1 ? nullptr : start_mirroring(shared, this->side, messages)};
  }
};

template <class EdgeData, class Backend, class R>
auto dense_step(Context<Backend>& context, const R& rule, const Frontier<Backend>& frontier, IdRange sides) {
  const Members active = members_of(frontier);
  Backend& backend = context.backend;
  const bool is_alone = context.communicator().size() == 1;
  const bool sweeps = context.template sweeps<R>();
  context.require(Layouts{.sweep = sweeps, .pull = !sweeps}, sides);
  const SweepStep<Backend, R, EdgeData> step{{context, rule, active, sides.begin}};
  if (sweeps && sides.size() == 1) {
    if (const auto total = backend.try_sweep_step(step)) return *total;
  }

  // A sweep has work to do while all the messages travel. A pull waits, and so gains from sending fewer.
  const bool sends_spoken = !is_alone && !sweeps && sizeof(typename R::Message) > 1 &&
                            frontier.size() < context.shard.census.partition.vertices();
  typename R::Message* const messages = store_messages<EdgeData>(context, rule, active, sides);
  for (std::size_t side = sides.begin; side < sides.end; ++side) {
    std::unique_ptr<Transfer> transfer;
    if (sends_spoken) {
      mirror_spoken<R>(context, side, messages);
    } else if (!is_alone) {
      transfer = start_mirroring(context, side, messages);
    }
    // Lists are read in one go, since the edge that ends a search may be a mirror's.
    if (transfer && !sweeps) transfer->wait();
    if (!sweeps && sides.size() == 1) {
      if (const auto total = backend.try_pull_step(step, messages)) return *total;
    }
    const Inbox<R> inbox = step.inbox(context.owned);
    step.with_stored_type([&](auto stored) {
      using Stored = typename decltype(stored)::type;
      if (!sweeps) return backend.template pull<Stored>(side, messages, inbox, rule);
      backend.template sweep<Stored>(side, Sources::owned, messages, inbox, rule, transfer.get());
      if (!transfer) return;
      transfer->wait();
      backend.template sweep<Stored>(side, Sources::mirrors, messages, inbox, rule, nullptr);
    });
  }
  return step.deliver_to_all();
}

}  // namespace alhena::detail
