// Primitives that reach any vertex by its id, whether or not an edge leads there. Both work in one batch, on the
// device, and are collective.
#pragma once

#include <cstddef>

#include "alhena/core/engine/engine.hpp"
#include "alhena/core/engine/post.hpp"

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

template <class T>
struct ScatterItems {
  T* to;
  const T* from;
  const std::uint32_t* indexes;
  ALHENA_HD void operator()(std::size_t i) const { to[indexes[i]] = from[i]; }
};

template <class Function>
struct AnswerFor {
  Function value_of;
  const std::uint32_t* arrivals;
  ALHENA_HD auto operator()(std::size_t i) const { return value_of(Vertex{arrivals[i]}); }
};

template <class T>
struct StoreAnswers {
  View<T> into;
  Members askers;
  const T* answers;  // for each run
  const EdgeCount* runs_before;
  ALHENA_HD void operator()(std::size_t i) const { into[askers[i]] = answers[runs_before[i + 1] - 1]; }
};

// `fetch`, of what a function gives for the vertices.
template <class Engine, class T, class Answer, class Function>
void fetch_results(Engine& engine, View<T> into, const Answer& answer_of, const Function& address_of, Members askers) {
  auto& context = context_of(engine);
  auto& backend = context.backend;
  const Workspace workspace(backend, "questions and answers of fetch");
  const auto addresses =
      workspace.template of<VertexId>(askers.count, ApplyToMembers<Function, VertexId>{address_of, askers});

  // Where most vertices ask about one, as about a large component's leader, asking once for each run of equal addresses
  // keeps them from swamping its owner.
  const auto runs_before = workspace.starts(askers.count, StartsRun<VertexId>{addresses.data()});
  const Post post(context, workspace, workspace.kept(runs_before, ItemAt<VertexId>{addresses.data()}));
  const auto returned = post.template answer<T>(AnswerFor<Answer>{answer_of, post.arrivals().data()});
  auto answers = workspace.template unset<T>(returned.size());
  backend.for_each(answers.size(), ScatterItems<T>{answers.data(), returned.data(), post.order().data()});
  backend.for_each(askers.count, StoreAnswers<T>{into, askers, answers.data(), runs_before.data()});
}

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
  const detail::Workspace workspace(backend, "letters of send");
  auto addresses = workspace.template unset<VertexId>(count);
  auto messages = workspace.template unset<Message>(count);
  backend.for_each(count, detail::WriteLetters<R>{rule, writers.data(), addresses.data(), messages.data()});

  const detail::Post post(context, workspace, addresses);
  const auto arrived = post.template carry<Message>(messages.data());
  const detail::Inbox<R> inbox = context.template inbox<R>(context.owned);
  using Receive = detail::ReceiveLetters<typename Engine::Device::Atomics, R>;
  backend.append(arrived.size(), Receive{inbox, post.arrivals().data(), arrived.data()}, context.touched);
  return detail::finish_step<R>(context, detail::deliver_to_touched(context, rule, inbox));
}

// into[v] = from[the vertex whose id is address_of(v)], for each v of `askers`. All reads see the state before the
// call, so `into` may be `from`. The askers may be a LocalGraph's nodes.
template <class Engine, class T, class Function, class Askers = typename Engine::Frontier>
void fetch(Engine& engine, View<T> into, std::type_identity_t<View<const T>> from, const Function& address_of,
           const Askers& askers) {
  detail::fetch_results(engine, into, ValueOf<T>{from}, address_of, members_of(askers));
}

}  // namespace alhena
