#!/bin/bash
# rule_errors_test.sh COMPILER OPTION...
# Each way to get a rule wrong gives one short error, at the user's own line, that names the concept that it breaks.
source tests/support/expect.sh

cd "$scratch"
cat >rules.cpp <<'END'
#include "alhena/core/cpu/backend.hpp"
#include "alhena/core/engine/addressed.hpp"
#include "alhena/core/engine/gather_step.hpp"
using namespace alhena;
struct Pair { int a, b; bool operator==(const Pair&) const = default; };
struct Bare { int a; };
struct Types { using Message = int; using Combine = Sum; };
struct Good : Types { int signal(Vertex) const; bool slot(Vertex, int) const; };
struct Gather : Good { using Scratch = int; static constexpr int kScratchPerMessage = 1; };
template <class T> struct Sends { T signal(Vertex) const; bool slot(Vertex, T) const; };
extern Engine<Cpu> engine;
extern Frontier<Cpu> all;
struct Overloaded final : Good { bool wants(Vertex) const; bool wants(Vertex, int) const; int along(int, auto) const; };
static_assert(RuleFor<Good, Weight> && RuleFor<Overloaded, Pair> && !Rule<int>);
END

declare -A calls=([edges]='engine.process_edges(R{}, all)' [send]='send(engine, R{}, all)'
  [gather]='gather_edges(engine, R{})' [vertices]='engine.process_vertices(R{}, all)' [select]='engine.select(R{}, all)')
concepts=()
while IFS='|' read -r call concept rule; do
  name=case${#concepts[@]}
  concepts+=("$concept")
  printf '#line 1 "%s"\nnamespace %s { struct R %s;\nvoid use() { %s; } }\n' "$name" "$name" "$rule" "${calls[$call]}"
done >>rules.cpp <<'END'
edges|HoldsOnlyViewsAndPlainValues|: Good { std::vector<int> state; }
edges|HoldsOnlyViewsAndPlainValues|: Good { Engine<Cpu>::Array<int> state; }
edges|DeclaresMessage|: Sends<int> { using Combine = Sum; }
edges|MessageIsAPlainValue|: Good { using Message = std::string; }
edges|MessageIsAPlainValue|: Good { using Message = const int; }
edges|MessageIsNotAVertexOrAPointer|: Good { using Message = Vertex; }
edges|MessageIsNotAVertexOrAPointer|: Good { using Message = int*; }
edges|MessageHasOperatorEquals|: Good { using Message = Bare; }
edges|DeclaresCombine|: Sends<int> { using Message = int; }
edges|CombineIsConstAndJoinsTwoMessages|: Sends<Pair> { using Message = Pair; using Combine = Sum; }
edges|CombineIsConstAndJoinsTwoMessages|: Good { struct Combine { static int identity(); int operator()(int, int); }; }
edges|CombineHasAStaticIdentityForTheMessage|: Sends<Pair> { using Message = Pair; using Combine = Min; }
edges|CombineHasAStaticIdentityForTheMessage|: Good { using Combine = std::plus<int>; }
edges|CombineHasAStaticIdentityForTheMessage|: Good { struct Combine : std::plus<int> { int identity() const; }; }
edges|CombineFlagsAreStaticConstexprBools|: Good { struct Combine : Sum { bool kIdempotent = true; }; }
edges|CombineFlagsAreStaticConstexprBools|: Good { struct Combine : Sum { static constexpr int kTakesAny = 1; }; }
edges|SignalIsConstAndMakesAMessageFromAVertex|: Types { bool slot(Vertex, int) const; }
edges|SignalIsConstAndMakesAMessageFromAVertex|: Good { int signal(Vertex); }
edges|SignalIsConstAndMakesAMessageFromAVertex|: Good { int signal(VertexId) const; }
edges|SignalIsConstAndMakesAMessageFromAVertex|: Good { void signal(Vertex) const; }
edges|SlotIsConstAndTakesAVertexAndAMessage|: Types { int signal(Vertex) const; }
edges|SlotIsConstAndTakesAVertexAndAMessage|: Good { bool slot(Vertex, int); }
edges|SlotIsConstAndTakesAVertexAndAMessage|: Good { bool slot(int, Vertex) const; }
edges|SlotIsConstAndTakesAVertexAndAMessage|: Good { bool slot(Vertex, int&) const; }
edges|SlotReturnsVoidOrBoolOrASummableValue|: Good { Pair slot(Vertex, int) const; }
edges|AlongIsConstAndTakesAMessageAndTheEdgeData|: Good { int along(int, Weight); }
edges|AlongIsConstAndTakesAMessageAndTheEdgeData|: Good { int along(int, Pair) const; }
edges|AlongIsConstAndTakesAMessageAndTheEdgeData|: Good { int along(auto, auto); }
edges|AlongIsConstAndTakesAMessageAndTheEdgeData|: Good { void along(int, Weight) const; }
edges|AlongIsConstAndTakesAMessageAndTheEdgeData|: Good { private: int along(int, Weight) const; }
edges|AlongIsConstAndTakesAMessageAndTheEdgeData|final : Good { int along(int) const; }
edges|WantsIsConstAndGivesABoolForAVertex|: Good { bool wants(Vertex); }
edges|WantsIsConstAndGivesABoolForAVertex|: Good { bool wants(VertexId) const; }
edges|WantsIsConstAndGivesABoolForAVertex|: Good { bool wants(Vertex); bool wants(Vertex, int) const; }
edges|EveryTargetIsAStaticConstexprBool|: Good { bool kEveryTarget = true; }
edges|EveryTargetIsAStaticConstexprBool|: Good { static inline bool kEveryTarget = true; }
send|LetterIsConstAndAddressesAMessage|: Good { int letter(Vertex) const; }
send|WantsIsConstAndGivesABoolForAVertex|: Good { Letter<int> letter(Vertex) const; bool wants(Vertex); }
gather|DeclaresScratchAndScratchPerMessage|: Good {}
gather|SlotIsConstAndTakesAVertexAndTwoSpans|: Gather {}
vertices|IsConstAndTakesAVertex|{ void operator()(Vertex); }
select|IsConstAndTakesAVertex|{ bool operator()(VertexId) const; }
END

expect 1 '*' env LC_ALL=C "$@" -std=c++20 -fsyntax-only rules.cpp
[[ $(grep -c ': error: ' <<<"$output") == "${#concepts[@]}" ]] || fail "not one error for each rule" "$output"

awk '/^case[0-9]+:2:[0-9]+: error: / { file = substr($0, 1, index($0, ":") - 1) } file { print >file }' <<<"$output"
for i in "${!concepts[@]}"; do
  expect 0 "*${concepts[i]}*" cat "case$i"
  (($(wc -l <"case$i") <= 30)) || fail "this error is too long:" "$output"
done
