// Primitives that reach any vertex by its id, whether or not an edge leads there. Both work in one batch, through host
// memory, and are collective.
#pragma once

#include <cstddef>

#include "alhena/core/engine/engine.hpp"
#include "alhena/core/graph/post.hpp"

namespace alhena {

template <class Message>
struct Letter {
  VertexId to;
  Message message;  // the combiner's identity sends nothing
};

namespace detail {

template <class R>
struct ChooseSenders {
  R rule;
  Members senders;
  ALHENA_HD Choice operator()(std::size_t i) const {
    return {senders[i], !(rule.letter(senders[i]).message == silence<R>())};
  }
};

template <class R>
struct WriteLetters {
  R rule;
  const Vertex* senders;
  VertexId* addresses;
  typename R::Message* messages;

  ALHENA_HD void operator()(std::size_t i) const {
    const Letter<typename R::Message> letter = rule.letter(senders[i]);
    addresses[i] = letter.to;
    messages[i] = letter.message;
  }
};

template <class Atomics, class R>
struct ReceiveLetters {
  Inbox<R> inbox;
  const std::uint32_t* targets;
  const typename R::Message* messages;

  ALHENA_HD Choice operator()(std::size_t i) const {
    return {{targets[i]}, inbox.template add_shared<Atomics>(targets[i], messages[i]) && !ServesEveryTarget<R>};
  }
};

template <class Function>
struct WriteAddresses {
  Function address_of;
  Members askers;
  VertexId* addresses;
  ALHENA_HD void operator()(std::size_t i) const { addresses[i] = address_of(askers[i]); }
};

template <class T>
struct StoreAnswers {
  View<T> into;
  Members askers;
  const T* answers;
  const std::uint32_t* answer_of;
  ALHENA_HD void operator()(std::size_t i) const { into[askers[i]] = answers[answer_of[i]]; }
};

}  // namespace detail

// A step with letters for signals. The rule has `Letter<Message> letter(Vertex) const` in place of `signal`, and is
// otherwise as for process_edges, as is the result. `senders` is a Frontier, or a LocalGraph's nodes.
template <class Engine, LetterRule R, class Senders>
auto send(Engine& engine, const R& rule, const Senders& senders) {
  using Message = typename R::Message;
  auto& context = context_of(engine);
  auto& backend = context.backend;
  const detail::Members candidates = members_of(senders);
  auto writers = backend.make_queue(candidates.count);
  backend.append(candidates.count, detail::ChooseSenders<R>{rule, candidates}, writers);
  const std::size_t count = writers.size();
  auto addresses = backend.template allocate_edges<VertexId>(count);
  auto messages = backend.template allocate_edges<Message>(count);
  backend.for_each(count, detail::WriteLetters<R>{rule, writers.data(), addresses.data(), messages.data()});

  const detail::Post post(context.shard, backend.download(addresses.data(), count));
  const auto arrived = backend.upload_edges(post.template carry<Message>(backend.download(messages.data(), count)));
  const auto targets = backend.share_edges(post.arrivals().items);
  const detail::Inbox<R> inbox = context.template inbox<R>(context.owned);
  using Receive = detail::ReceiveLetters<typename Engine::Device::Atomics, R>;
  backend.append(arrived.size(), Receive{inbox, targets.data(), arrived.data()}, context.touched);
  return detail::finish_step<R>(context, detail::deliver_to_touched(context, rule, inbox));
}

// into[v] = from[the vertex whose id is address_of(v)], for each v of `askers`. All reads see the state before the
// call, so `into` may be `from`. The askers may be a LocalGraph's nodes.
template <class Engine, class T, class Function, class Askers = typename Engine::Frontier>
void fetch(Engine& engine, View<T> into, std::type_identity_t<View<const T>> from, const Function& address_of,
           const Askers& askers) {
  auto& context = context_of(engine);
  auto& backend = context.backend;
  const detail::Members members = members_of(askers);
  auto addresses = backend.template allocate_edges<VertexId>(members.count);
  backend.for_each(members.count, detail::WriteAddresses<Function>{address_of, members, addresses.data()});

  const detail::AddressRuns runs(backend.download(addresses.data(), members.count));
  const detail::Post post(context.shard, runs.addresses());
  const auto asked = backend.share_edges(post.arrivals().items);
  auto values = backend.template allocate_edges<T>(asked.size());
  backend.for_each(asked.size(), detail::GatherItems<T>{values.data(), from.data(), asked.data()});
  const auto answers = backend.upload_edges(post.template answer<T>(backend.download(values.data(), values.size())));
  const auto run_of = backend.share_edges(runs.run_of());
  backend.for_each(members.count, detail::StoreAnswers<T>{into, members, answers.data(), run_of.data()});
}

}  // namespace alhena
