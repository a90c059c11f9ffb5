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

template <class Step, class Message>
void push_signals(const Step& step, const Signal<Message>* signals, std::size_t count) {
  step.with_stored_type(
      [&](auto stored) { step.context.backend.template push<typename decltype(stored)::type>(step, signals, count); });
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
  Step<Backend, R, EdgeData> step{context, rule, active, sides.begin};
  if constexpr (!ServesEveryTarget<R>) {
    if (stays_here && sides.size() == 1) {
      if (const auto total = backend.try_sparse_step(step)) return *total;
    }
  }

  const Signaller message_of = signaller<EdgeData>(context, rule);
  Signal<Message>* const signals = context.messages.template reserve<Signal<Message>>(backend, active.count);
  backend.for_each(active.count, StoreSignals<Message, Signaller>{signals, message_of, active});
  for (std::size_t side = sides.begin; side < sides.end; ++side) {
    step.side = side;
    const auto push_here = [&] {
      if (reach != Reach::other_ranks) push_signals(step, signals, active.count);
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
    push_signals(step, incoming, offsets.back());
  }
  return backend.deliver_pushed(step);
}

}  // namespace alhena::detail
