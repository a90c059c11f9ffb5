// Rules of the kind that users write. Compiled once for each back end.
#include "tests/engine/test_engine.hpp"

namespace alhena::test {
namespace {

// A slot overwrites the value that its vertex signals, so a signal that ran late would show.
struct State {
  View<std::int64_t> value;
  View<std::int64_t> slots_called;
  View<double> received;

  ALHENA_HD bool record(Vertex target, double message) const {
    ++slots_called[target];
    received[target] = message;
    const bool is_even = value[target] % 2 == 0;
    value[target] = 1000;
    return is_even;
  }
  ALHENA_HD bool is_wanted(Vertex target) const { return value[target] % 3 != 0; }
};

template <bool kToAll>
struct SumRule {
  using Message = std::int64_t;
  using Combine = Sum;
  static constexpr bool kEveryTarget = kToAll;
  static constexpr bool kPureSignal = kToAll;
  State state;

  ALHENA_HD Message signal(Vertex source) const {
    if (!kPureSignal) state.slots_called[source] += kCountedSignal;
    return state.value[source];
  }
  // An identity that reached this would come out as a message.
  ALHENA_HD Message along(Message message, Weight weight) const {
    return message == 0 ? 999 : message * static_cast<Message>(weight);
  }
  ALHENA_HD bool slot(Vertex target, Message sum) const { return state.record(target, static_cast<double>(sum)); }
};

struct LeastRule {
  using Message = double;
  using Combine = Min;
  State state;

  ALHENA_HD double signal(Vertex source) const { return static_cast<double>(state.value[source]); }
  ALHENA_HD double along(double message, Weight weight) const { return message + weight; }
  ALHENA_HD bool wants(Vertex target) const { return state.is_wanted(target); }
  ALHENA_HD bool slot(Vertex target, double least) const { return state.record(target, least); }
};

struct AnyRule {
  using Message = VertexId;
  using Combine = Any;
  State state;
  IdView id;

  ALHENA_HD VertexId signal(Vertex source) const { return id[source]; }
  ALHENA_HD bool wants(Vertex target) const { return state.is_wanted(target); }
  ALHENA_HD bool slot(Vertex target, VertexId parent) const {
    return state.record(target, static_cast<double>(parent));
  }
};

struct Span {
  std::int64_t least;
  std::int64_t greatest;
  std::int32_t count;
  friend constexpr bool operator==(const Span&, const Span&) = default;
};

struct Widen {
  ALHENA_HD static Span identity() { return {1000000, -1000000, 0}; }
  ALHENA_HD Span operator()(const Span& a, const Span& b) const {
    return {Min{}(a.least, b.least), Max{}(a.greatest, b.greatest), a.count + b.count};
  }
};

struct SpanRule {
  using Message = Span;
  using Combine = Widen;
  State state;

  ALHENA_HD Span signal(Vertex source) const { return {state.value[source], state.value[source], 1}; }
  ALHENA_HD Span along(Span span, Toll toll) const {
    return {span.least * toll.factor + toll.fee, span.greatest * toll.factor + toll.fee, 1};
  }
  ALHENA_HD bool slot(Vertex target, Span span) const {
    return state.record(target, static_cast<double>(1000 * span.count + span.greatest - span.least));
  }
};

struct IsOdd {
  IdView id;
  ALHENA_HD bool operator()(Vertex vertex) const { return id[vertex] % 2 == 1; }
};

struct CopyCount {
  View<std::uint32_t> to;
  View<const std::uint32_t> from;
  ALHENA_HD void operator()(Vertex vertex) const { to[vertex] = from[vertex]; }
};

template <class Engine, class MakeRule>
StepOutcome run_step(Engine& engine, const StepCase& step, const MakeRule& make_rule) {
  const IdRange owned = engine.graph().owned();
  const auto is_active = engine.from_host(owned_part<bool>(owned, step.active));
  const auto active = engine.select(ValueOf<bool>{is_active.view()}, engine.all_vertices());
  StepOutcome outcome{};
  for (int run = 0; run < 2; ++run) {
    auto value = engine.from_host(owned_part<std::int64_t>(owned, step.values));
    auto slots_called = engine.vertex_array(std::int64_t{0});
    auto received = engine.vertex_array(0.0);
    auto chosen = engine.vertex_array(std::int64_t{0});
    const auto next = engine.process_edges(make_rule(State{value.view(), slots_called.view(), received.view()}), active,
                                           step.direction);
    engine.fill(chosen, 1, next);
    outcome = {all_values(world(), engine.to_host(slots_called)), all_values(world(), engine.to_host(received)),
               all_values(world(), engine.to_host(chosen)), next.size()};
  }
  return outcome;
}

}  // namespace

template <class Backend>
StepOutcome Steps<Backend>::step(const TestGraph& graph, const RunSetup& setup, const StepCase& step) {
  if (step.rule == StepRule::span_with_tolls) {
    auto engine = make_engine<Backend>(load_with_tolls(graph, setup), setup);
    return run_step(engine, step, [](State state) { return SpanRule{state}; });
  }
  auto engine = make_engine<Backend>(load(graph, Layouts::all(), setup), setup);
  switch (step.rule) {
    case StepRule::sum: return run_step(engine, step, [](State state) { return SumRule<false>{state}; });
    case StepRule::sum_to_all: return run_step(engine, step, [](State state) { return SumRule<true>{state}; });
    case StepRule::least: return run_step(engine, step, [](State state) { return LeastRule{state}; });
    default: return run_step(engine, step, [&](State state) { return AnyRule{state, engine.ids()}; });
  }
}

template <class Backend>
VertexSummary Steps<Backend>::summarise_vertices(const TestGraph& graph, const RunSetup& setup) {
  auto engine = make_engine<Backend>(load(graph, {.sweep = true}, setup), setup);
  const auto all = engine.all_vertices();
  const auto ids = engine.id_array();
  auto degrees = engine.vertex_array(std::uint32_t{0});
  engine.process_vertices(CopyCount{degrees.view(), engine.in_degrees()}, all);
  return {engine.process_vertices(IsOdd{engine.ids()}, all),
          engine.process_vertices(ValueOf<VertexId>{ids.view()}, engine.select(IsOdd{engine.ids()}, all)),
          engine.process_vertices(ValueOf<VertexId>{ids.view()}, all, Max{}),
          all_values(world(), engine.to_host(degrees))};
}

template struct Steps<app::detail::Backend>;

}  // namespace alhena::test
