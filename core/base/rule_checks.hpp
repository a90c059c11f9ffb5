// The parts of the concepts in rule.hpp. A compiler names the first that fails, so each name says what to mend.
#pragma once

#include <concepts>
#include <cstddef>
#include <span>
#include <type_traits>
#include <utility>

#include "alhena/core/base/combiners.hpp"
#include "alhena/core/base/team.hpp"
#include "alhena/core/base/types.hpp"

namespace alhena::detail {

// An optional member that does not fit must be an error, or the engine would ignore it and give a wrong answer. In
// Probe<T> one of these names is ambiguous just where T has it, whether overloaded, private or a template.
struct OptionalMembers {
  char along, wants, kEveryTarget, kIdempotent, kTakesAny;
};
template <class T>
struct Probe : std::conditional_t<std::is_final_v<T>, std::false_type, T>, OptionalMembers {};

// clang-format off
template <class R> concept LacksAlong = requires { &Probe<R>::along; } && !requires { &R::along; };
template <class R> concept LacksWants = requires { &Probe<R>::wants; } && !requires { &R::wants; };
template <class R> concept LacksEveryTarget = requires { &Probe<R>::kEveryTarget; } && !requires { &R::kEveryTarget; };
template <class C> concept LacksIdempotent = requires { &Probe<C>::kIdempotent; } && !requires { &C::kIdempotent; };
template <class C> concept LacksTakesAny = requires { &Probe<C>::kTakesAny; } && !requires { &C::kTakesAny; };

template <class R> concept HoldsOnlyViewsAndPlainValues = std::is_trivially_copyable_v<R>;
template <class R> concept DeclaresMessage = requires { typename R::Message; };
template <class R> concept DeclaresCombine = requires { typename R::Combine; };

template <class M> concept MessageIsAPlainValue =
    std::is_trivially_copyable_v<M> && std::is_default_constructible_v<M> && std::is_copy_assignable_v<M>;
template <class M> concept MessageIsNotAVertexOrAPointer = !std::is_same_v<M, Vertex> && !std::is_pointer_v<M>;
template <class M> concept MessageHasOperatorEquals = requires(const M one, const M other) { !(one == other); };

template <class C, class M> concept CombineIsConstAndJoinsTwoMessages =
    std::is_default_constructible_v<C> &&
    requires(const C combine, const M message) { { combine(message, message) } -> std::convertible_to<M>; };
template <class C, class M> concept CombineHasAStaticIdentityForTheMessage =
    HasGenericIdentity<C, M> || requires { { C::identity() } -> std::convertible_to<M>; };
template <class Type, bool> using IfConstantBool = std::enable_if_t<std::is_same_v<Type, const bool>>;
template <class C> concept CombineFlagsAreStaticConstexprBools =
    (LacksIdempotent<C> || requires { typename IfConstantBool<decltype(C::kIdempotent), C::kIdempotent>; }) &&
    (LacksTakesAny<C> || requires { typename IfConstantBool<decltype(C::kTakesAny), C::kTakesAny>; });
template <class R> concept EveryTargetIsAStaticConstexprBool =
    LacksEveryTarget<R> || requires { typename IfConstantBool<decltype(R::kEveryTarget), R::kEveryTarget>; };

template <class R> concept SignalIsConstAndMakesAMessageFromAVertex =
    requires(const R rule, Vertex source) { { rule.signal(source) } -> std::convertible_to<typename R::Message>; };

template <class R, class EdgeData> concept AlongIsConstAndTakesAMessageAndTheEdgeData = LacksAlong<R> ||
    requires(const R rule, const typename R::Message message, const EdgeData data) {
      { rule.along(message, data) } -> std::convertible_to<typename R::Message>;
    };

// Asked of a const rule and of a mutable one, this also finds one overload of two that is not const.
template <class R, class... Arguments> concept Wants =
    requires(R& rule, const Arguments... given) { { rule.wants(given...) } -> std::convertible_to<bool>; };
template <class R, class M> concept WantsIsConstAndGivesABoolForAVertex = LacksWants<R> ||
    ((Wants<R, Vertex> || Wants<R, Vertex, M>) &&
     Wants<R, Vertex> == Wants<const R, Vertex> && Wants<R, Vertex, M> == Wants<const R, Vertex, M>);

template <class R> using SlotResult =
    decltype(std::declval<const R&>().slot(Vertex{}, std::declval<const typename R::Message&>()));
template <class R> concept SlotIsConstAndTakesAVertexAndAMessage = requires { typename SlotResult<R>; };
template <class T> concept SlotReturnsVoidOrBoolOrASummableValue =
    std::is_void_v<T> || (std::is_trivially_copyable_v<T> && std::is_default_constructible_v<T> && Summable<T>);

template <class R> concept LetterIsConstAndAddressesAMessage = requires(const R rule, Vertex source) {
  { rule.letter(source).to } -> std::convertible_to<VertexId>;
  { rule.letter(source).message } -> std::convertible_to<typename R::Message>;
};

template <class R> concept DeclaresScratchAndScratchPerMessage = requires {
  typename R::Scratch;
  typename std::integral_constant<std::size_t, R::kScratchPerMessage>;
};
template <class R, class... Team> concept SlotTakesTwoSpansAnd =
    requires(const R rule, std::span<typename R::Message> messages, std::span<typename R::Scratch> scratch) {
      rule.slot(Vertex{}, messages, scratch, Team{}...);
    };
template <class R> concept SlotIsConstAndTakesAVertexAndTwoSpans =
    SlotTakesTwoSpansAnd<R> || SlotTakesTwoSpansAnd<R, OneThread>;

template <class F> concept IsConstAndTakesAVertex = requires(const F function, Vertex vertex) { function(vertex); };

// What every kind of rule has.
template <class R> concept PassesMessages =
    HoldsOnlyViewsAndPlainValues<R> &&
    DeclaresMessage<R> &&
    MessageIsAPlainValue<typename R::Message> &&
    MessageIsNotAVertexOrAPointer<typename R::Message>;

// The receiving half of a rule whose messages are combined.
template <class R> concept CombinesMessages =
    PassesMessages<R> &&
    MessageHasOperatorEquals<typename R::Message> &&
    DeclaresCombine<R> &&
    CombineIsConstAndJoinsTwoMessages<typename R::Combine, typename R::Message> &&
    CombineHasAStaticIdentityForTheMessage<typename R::Combine, typename R::Message> &&
    CombineFlagsAreStaticConstexprBools<typename R::Combine> &&
    SlotIsConstAndTakesAVertexAndAMessage<R> &&
    SlotReturnsVoidOrBoolOrASummableValue<SlotResult<R>> &&
    WantsIsConstAndGivesABoolForAVertex<R, typename R::Message> &&
    EveryTargetIsAStaticConstexprBool<R>;
// clang-format on

}  // namespace alhena::detail
