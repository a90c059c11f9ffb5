// Rounds in which each step's changed vertices signal in the next. The engine has the loop, and not the algorithm, so
// that a GPU can be given many rounds before it is asked how they went.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <type_traits>
#include <utility>

#include "alhena/core/engine/delivery.hpp"
#include "alhena/core/engine/loop.hpp"
#include "alhena/core/engine/mode_choice.hpp"

namespace alhena::detail {

// `Rules` is one rule for all rounds, or a function that makes each round's from a number.
template <class Rules, class Number>
concept MakesRules = std::is_invocable_v<const Rules&, Number>;

template <class Rules, class Number>
auto rule_from(const Rules& rules, [[maybe_unused]] Number number) {
  if constexpr (MakesRules<Rules, Number>) {
    return std::invoke(rules, number);  // which lets it take a narrower number
  } else {
    return rules;
  }
}

// Hears of each round, and of how many vertices signalled in it.
template <class Engine>
struct TellListener {
  const Engine& engine;
  void operator()(const Round& round, VertexId) const { engine.end_round(round); }
};

template <class Engine, class Rules, class Report>
struct Traversal {
  using EdgeData = typename Engine::EdgeDataType;

  Engine& engine;
  const Rules& rules;
  const Report& report;
  typename Engine::Frontier active;
  std::uint64_t rounds = 0;  // that have ended

  void end_round(VertexId signalled, VertexId changed) {
    report(Round{.number = ++rounds, .active = changed}, signalled);
  }
};

// Collective.
template <class Engine, class Rules, class Report>
void traverse(Engine& engine, const Rules& rules, typename Engine::Frontier first, Direction direction,
              const Report& report) {
  using R = decltype(rule_from(rules, std::uint64_t{}));
  static_assert(std::is_same_v<SlotResult<R>, bool>, "a traversal's slot says whether its vertex signals next");
  auto& context = context_of(engine);
  const IdRange sides = context.sides(direction);
  const std::optional<EdgeCount> most_edges =
      engine.communicator().size() == 1 && !sides.contains(1) ? most_sparse_edges<R>(context) : std::nullopt;

  Traversal<Engine, Rules, Report> traversal{engine, rules, report, std::move(first)};
  while (!traversal.active.empty()) {
    if constexpr (!ServesEveryTarget<R>) {
      if (most_edges && context.backend.try_rounds(traversal, *most_edges)) continue;
    }
    const VertexId signalled = traversal.active.size();
    traversal.active = engine.process_edges(rule_from(rules, traversal.rounds + 1), traversal.active, direction);
    traversal.end_round(signalled, traversal.active.size());
  }
}

}  // namespace alhena::detail
