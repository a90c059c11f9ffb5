// A sparse step: the active sources push, and only the targets that they reach are looked at.
#pragma once

#include <cstddef>
#include <vector>

#include "alhena/core/engine/delivery.hpp"

namespace alhena::detail {

template <class Message, class Function>
struct StoreSignals {
  Signal<Message>* signals;
  Function message_of;
  Members sources;

  ALHENA_HD void operator()(std::size_t i) const { signals[i] = {sources[i].index, message_of(sources[i])}; }
};

template <class EdgeData, class Backend, class R>
void push_signals(Context<Backend>& context, const R& rule, Inbox<R> inbox, std::size_t side,
                  const Signal<typename R::Message>* signals, std::size_t count) {
  with_stored_type<R, EdgeData>(context.shard.info, [&](auto stored) {
    context.backend.template push<typename decltype(stored)::type>(side, signals, count, inbox, rule, context.touched);
  });
}

// How far a step's messages go. Short of all ranks, its caller has required the push lists.
enum class Reach { all_ranks, this_rank, other_ranks };

template <class EdgeData, class Backend, class R>
auto sparse_step(Context<Backend>& context, const R& rule, Members active, IdRange sides,
                 Reach reach = Reach::all_ranks) {
  using Message = typename R::Message;
  using Signaller = CallSignal<R, EdgeData>;
  Backend& backend = context.backend;
  if (reach == Reach::all_ranks) context.require(Layouts{.push = true}, sides);

  const bool stays_here = context.communicator().size() == 1 || reach == Reach::this_rank;
  if constexpr (!ServesEveryTarget<R>) {
    if (stays_here && sides.size() == 1) {
      const Step<Backend, R, EdgeData> step{context, rule, active, sides.begin};
      if (const auto total = backend.try_sparse_step(step)) return *total;
    }
  }

  const Signaller message_of = signaller<EdgeData>(context, rule);
  const Inbox<R> inbox = context.template inbox<R>(context.owned);
  Signal<Message>* const signals = context.messages.template reserve<Signal<Message>>(backend, active.count);
  backend.for_each(active.count, StoreSignals<Message, Signaller>{signals, message_of, active});
  for (std::size_t side = sides.begin; side < sides.end; ++side) {
    const auto push_here = [&] {
      if (reach != Reach::other_ranks) push_signals<EdgeData>(context, rule, inbox, side, signals, active.count);
    };
    if (stays_here) {
      push_here();
      continue;
    }
    const auto packed = backend.template pack<R>(side, signals, active.count);
    std::vector<std::size_t> offsets{0};
    for (const auto bytes : packed.sends) offsets.push_back(offsets.back() + bytes.size() / sizeof(Signal<Message>));
    offsets = context.communicator().exchange_offsets(offsets);
    Signal<Message>* const incoming = context.incoming.template reserve<Signal<Message>>(backend, offsets.back());
    const auto transfer = backend.start(packed.sends, byte_spans(incoming, offsets));
    push_here();
    transfer->wait();
    push_signals<EdgeData>(context, rule, inbox, side, incoming, offsets.back());
  }
  backend.arrange(context.touched);
  return deliver_to_touched(context, rule, inbox);
}

}  // namespace alhena::detail
