// What a rule is, and how the back ends read one. docs/api.md gives the whole contract.
#pragma once

#include <bit>
#include <cstdint>
#include <type_traits>

#include "alhena/core/base/combiners.hpp"
#include "alhena/core/base/rule_checks.hpp"
#include "alhena/core/base/types.hpp"

namespace alhena {

// One step of an algorithm. Active sources `signal`, a target's messages are combined, and its `slot` takes the result.
template <class R>
concept Rule = detail::CombinesMessages<R> && detail::SignalIsConstAndMakesAMessageFromAVertex<R>;

// The same, for a graph whose edges carry `EdgeData`.
template <class R, class EdgeData>
concept RuleFor = Rule<R> && detail::AlongIsConstAndTakesAMessageAndTheEdgeData<R, EdgeData>;

// What `send` takes: a rule with `letter` in place of `signal`.
template <class R>
concept LetterRule = detail::CombinesMessages<R> && detail::LetterIsConstAndAddressesAMessage<R>;

// What gather_edges takes.
template <class R>
concept GatherRule = detail::PassesMessages<R> && detail::SignalIsConstAndMakesAMessageFromAVertex<R> &&
    detail::DeclaresScratchAndScratchPerMessage<R> && detail::SlotIsConstAndTakesAVertexAndTwoSpans<R> &&
    detail::WantsIsConstAndGivesABoolForAVertex<R, typename R::Message> && detail::EveryTargetIsAStaticConstexprBool<R>;

// What process_vertices and select take.
template <class Function>
concept VertexFunction = detail::IsConstAndTakesAVertex<Function>;

namespace detail {

template <class R, class EdgeData>
concept ReadsEdges = requires(const R rule, typename R::Message message, EdgeData data) {
  rule.along(message, data);
};

template <class R>
concept NamesAlong = !LacksAlong<R>;

template <class R>
concept SkipsTargets = requires(const R rule, Vertex target) {
  rule.wants(target);
};

template <class R>
concept SkipsMessages = requires(const R rule, Vertex target, typename R::Message m) {
  rule.wants(target, m);
};

template <class R>
concept ServesEveryTarget = R::kEveryTarget;

// Its signal writes nothing and reads only its own vertex, so it may run twice, or after other vertices' slots.
template <class R>
concept SignalsPurely = R::kPureSignal;

// A vertex that its slot changes may signal again within the step: see core/engine/ahead_in_bucket.hpp.
template <class R>
concept GoesAhead = R::kGoesAheadInBucket;

// It wants no vertex that has signalled, or whose slot has run. So with any message, the first will do.
template <class R, class Result = SlotResult<R>>
concept SettlesAtOnce = R::kSettlesAtOnce && TakesAny<typename R::Combine> && std::is_same_v<Result, bool>;

// Its message only says that a target was reached. `Stored` is void where edges leave messages as they are.
template <class R, class Stored = void>
concept OnlyMarks =
    TakesAny<typename R::Combine> && std::is_same_v<typename R::Message, bool> && std::is_void_v<Stored>;

// Its slot may run on a message before the others have come.
template <class R>
concept MaySkipInbox = GoesAhead<R> || SettlesAtOnce<R>;

// Such a rule gains from visiting a target's edges together, since it may not need them all.
template <class R>
concept StopsEarly = SkipsTargets<R> || TakesAny<typename R::Combine>;

// The identity is no message: it is never passed to `along`, and does not wake a slot.
template <class R>
ALHENA_HD constexpr typename R::Message silence() {
  return identity_of<typename R::Combine, typename R::Message>();
}

template <class R>
ALHENA_HD bool wants(const R& rule, Vertex target) {
  if constexpr (SkipsTargets<R>) {
    return rule.wants(target);
  } else {
    return true;
  }
}

// Whether pushing `message` to `target` can matter.
template <class R>
ALHENA_HD bool wants(const R& rule, Vertex target, const typename R::Message& message) {
  bool wanted = !(message == silence<R>()) && wants(rule, target);
  if constexpr (SkipsMessages<R>) wanted = wanted && rule.wants(target, message);
  return wanted;
}

// On a CPU, a little before `wants` or the slot.
template <class R>
void prefetch([[maybe_unused]] const R& rule, [[maybe_unused]] Vertex target) {
  if constexpr (requires { rule.prefetch(target); }) rule.prefetch(target);
}

// The same, once the target is known to have a message.
template <class R>
void prefetch_slot([[maybe_unused]] const R& rule, [[maybe_unused]] Vertex target) {
  if constexpr (requires { rule.prefetch_slot(target); }) rule.prefetch_slot(target);
}

template <class R>
bool goes_ahead([[maybe_unused]] const R& rule) {
  if constexpr (GoesAhead<R>) return rule.ahead.pile != nullptr;
  return false;
}

// What `message` becomes on its way along an edge. `Stored` is void where edges leave messages as they are.
template <class R, class Stored>
ALHENA_HD typename R::Message carry(const R& rule, const typename R::Message& message, const Stored* data,
                                    EdgeCount edge) {
  if constexpr (std::is_void_v<Stored>) {
    return message;
  } else {
    return message == silence<R>() ? message : rule.along(message, data[edge]);
  }
}

// A message that has left its source, which is an owned vertex's index or a mirror's. It is kept as words, so that no
// padding travels between ranks: with a double, that would be a quarter of the bytes.
template <class Message>
class Signal {
  struct Words {
    std::uint32_t words[(sizeof(Message) + 3) / 4];
  };
  using Kept = std::conditional_t<(alignof(Message) > alignof(Words)), Words, Message>;

 public:
  Signal() = default;
  ALHENA_HD Signal(std::uint32_t from, const Message& message) : source(from), kept_(std::bit_cast<Kept>(message)) {}
  ALHENA_HD Message message() const { return std::bit_cast<Message>(kept_); }

  std::uint32_t source;

 private:
  Kept kept_;
};

// What a function that picks vertices returns for each candidate.
struct Choice {
  Choice() = default;
  ALHENA_HD Choice(Vertex candidate, bool is_chosen) : vertex(candidate), chosen(is_chosen ? 1 : 0) {}

  Vertex vertex;
  std::uint32_t chosen;  // 0 or 1. With a bool, GCC carries the padding from each to the next, which chains a loop
};

// What a function that returns void is taken to return, so that loops need one form.
struct Nothing {
  ALHENA_HD Nothing operator+(Nothing) const { return {}; }
};

}  // namespace detail
}  // namespace alhena
