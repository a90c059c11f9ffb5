// Compiled once for each back end. Every array has one type, and few rules take a whole step, to keep that quick.
#include "tests/engine/primitives.hpp"

#include "alhena/core/engine/bucketed_frontier.hpp"
#include "alhena/core/engine/disjoint_sets.hpp"
#include "alhena/core/engine/gather_step.hpp"
#include "alhena/core/engine/levels.hpp"
#include "alhena/core/engine/local_rounds.hpp"
#include "alhena/core/engine/triangles.hpp"
#include "tests/engine/primitive_rules.hpp"
#include "tests/engine/test_engine.hpp"

namespace alhena::test {
namespace {

using rules::Number;

// An engine, with the inputs on its device.
template <class Backend>
struct Bench {
  using Array = VertexArray<Backend, Number>;

  Bench(const TestGraph& graph, const RunSetup& setup, const Inputs& inputs)
      : engine(make_engine<Backend>(load(graph, Layouts::all(), setup), setup)),
        value(put(inputs.value)),
        address(put(inputs.address)),
        is_chosen(put(inputs.is_chosen)) {}

  Array put(const Numbers& numbers) { return engine.from_host(owned_part<Number>(engine.graph().owned(), numbers)); }
  Array zeros() { return engine.vertex_array(Number{0}); }
  Numbers get(const Array& array) { return all_values(world(), engine.to_host(array)); }
  auto chosen(Number flag = 1) { return engine.select(rules::Equals{is_chosen.view(), flag}, engine.all_vertices()); }

  Engine<Backend> engine;
  Array value, address, is_chosen;
};

}  // namespace

template <class Backend>
Numbers Primitives<Backend>::gather(const TestGraph& graph, const RunSetup& setup, const Inputs& inputs,
                                    Direction direction) {
  Bench<Backend> bench(graph, setup, inputs);
  gather_edges(bench.engine, rules::GatherSquares{bench.value.view()}, direction);
  return bench.get(bench.value);
}

template <class Backend>
Sent Primitives<Backend>::send(const TestGraph& graph, const RunSetup& setup, const Inputs& inputs) {
  Bench<Backend> bench(graph, setup, inputs);
  auto received = bench.zeros();
  auto returned = bench.zeros();
  const rules::SendValue rule{bench.value.view(), bench.address.view(), received.view()};
  bench.engine.fill(returned, 1, alhena::send(bench.engine, rule, bench.chosen()));
  return {bench.get(received), bench.get(returned)};
}

template <class Backend>
Numbers Primitives<Backend>::fetch(const TestGraph& graph, const RunSetup& setup, const Inputs& inputs) {
  Bench<Backend> bench(graph, setup, inputs);
  alhena::fetch(bench.engine, bench.value.view(), bench.value.view(), ValueOf<Number>{bench.address.view()},
                bench.chosen());
  return bench.get(bench.value);
}

template <class Backend>
LocalFindings Primitives<Backend>::local_graph(const TestGraph& graph, const RunSetup& setup, const Inputs& inputs) {
  using Atomic = AtomicView<Backend, Number>;
  Bench<Backend> bench(graph, setup, inputs);
  LocalGraph local(bench.engine);
  const auto id = local.id_array();
  auto value = local.node_array(kUntouched);
  alhena::fetch(bench.engine, value.view(), bench.value.view(), ValueOf<Number>{id.view()}, local.owned());
  local.copy_to_mirrors(value);
  auto is_chosen = local.template node_array<Number>();
  alhena::fetch(bench.engine, is_chosen.view(), bench.is_chosen.view(), ValueOf<Number>{id.view()}, local.owned());
  local.copy_to_mirrors(is_chosen, ValueOf<Number>{bench.is_chosen.view()});
  const rules::Equals chosen{is_chosen.view(), 1};

  auto sum = bench.zeros();
  auto claimant = bench.engine.vertex_array(kUntouched);
  const rules::VisitTargets<Backend> visit{local.targets(), id.view(), Atomic(sum.view()), Atomic(claimant.view())};
  const Number claims = local.process_nodes(visit, local.select(chosen, local.nodes())) +
                        local.process_nodes(visit, local.select(rules::Equals{is_chosen.view(), 0}, local.nodes()));
  auto least = local.node_array(kUntouched);
  local.process_edges_of(rules::LowerToNeighbour<Backend>{Atomic(least.view()), id.view()}, chosen);
  return {bench.get(bench.engine.vertex_array(static_cast<Number>(world().rank()))),
          all_values(world(), bench.engine.values_of(rules::SumSources{local.sources(), value.view()})),
          bench.get(sum),
          bench.get(least),
          world().sum(claims),
          world().sum(Number{local.select_mirrors(chosen).count()})};
}

template <class Backend>
TriangleFindings Primitives<Backend>::triangles(const TestGraph& graph, const RunSetup& setup) {
  auto engine = make_engine<Backend>(load(graph, Layouts::all(), setup), setup);
  Triangles triangles(engine);
  auto credits = engine.vertex_array(Number{0});
  const Number count = triangles.process(rules::CreditByWays{credits.view()});
  const auto neighbours = all_values(world(), engine.values_of(ValueOf<std::uint32_t>{triangles.neighbour_counts()}));
  return {Numbers(neighbours.begin(), neighbours.end()), all_values(world(), engine.to_host(credits)), count};
}

template <class Backend>
BucketFindings Primitives<Backend>::buckets(const TestGraph& graph, const RunSetup& setup, const Inputs& inputs,
                                            double width) {
  Bench<Backend> bench(graph, setup, inputs);
  auto& engine = bench.engine;
  BucketedFrontier buckets(engine, rules::Priority{bench.value.view()}, width);
  BucketFindings found;
  auto number = bench.zeros();
  for (auto bucket = buckets.next(bench.chosen()); !bucket.empty();) {
    engine.process_vertices(rules::Add{number.view(), kPerCall + found.limits.size()}, bucket);
    found.limits.push_back(buckets.limit());
    found.in_bucket.push_back(engine.select(buckets.in_bucket(), engine.all_vertices()).size());
    bucket = buckets.next(found.limits.size() == 1 ? bench.chosen(0) : Frontier<Backend>());
  }
  found.bucket = bench.get(number);
  return found;
}

template <class Backend>
Numbers Primitives<Backend>::local_rounds(const TestGraph& graph, const RunSetup& setup, const Inputs& inputs) {
  Bench<Backend> bench(graph, setup, inputs);
  LocalRounds rounds(bench.engine);
  const rules::Equals again{bench.is_chosen.view(), 1};
  for (auto active = bench.engine.all_vertices(); !active.empty();) {
    active = rounds.process_edges(rules::SpreadLeast{bench.address.view()}, active, again);
  }
  return bench.get(bench.address);
}

template <class Backend>
std::vector<Numbers> Primitives<Backend>::sets(const TestGraph& graph, const RunSetup& setup, const Inputs& inputs,
                                               const std::vector<Join>& joins) {
  Bench<Backend> bench(graph, setup, inputs);
  std::vector<Numbers> found{all_values(world(), bench.engine.values_of(DisjointSets(bench.engine).find()))};
  DisjointSets sets(bench.engine);
  for (const Join join : joins) {
    if (join == Join::edges) {
      sets.join_edges();
    } else {
      sets.join(ValueOf<Number>{bench.address.view()}, bench.chosen(join == Join::chosen ? 1 : 0));
    }
    found.push_back(all_values(world(), bench.engine.values_of(sets.find())));
  }
  return found;
}

template <class Backend>
std::vector<LevelFindings> Primitives<Backend>::levels(const TestGraph& graph, const RunSetup& setup,
                                                       const Inputs& inputs, const std::vector<VertexId>& sources,
                                                       std::uint32_t first) {
  Bench<Backend> bench(graph, setup, inputs);
  Levels levels(bench.engine);
  std::vector<LevelFindings> all;
  for (const VertexId source : sources) {
    LevelFindings& found = all.emplace_back();
    auto value = bench.put(inputs.value);
    const rules::AddValues rule{value.view(), bench.engine.ids()};
    levels.start(source);
    do {
      found.sizes.resize(levels.depth() + 1, levels.last().size());
    } while (levels.advance(rule));
    found.forward = bench.get(value);
    levels.retreat(rule, first);
    found.backward = bench.get(value);
    auto calls = bench.zeros();
    if (all.size() == 2) levels.finish(rules::Add{calls.view(), kPerCall});
    found.finished = bench.get(calls);
    value = bench.put(inputs.value);
    search_levels(bench.engine, source, rules::AddValues{value.view(), bench.engine.ids()});
    found.searched = bench.get(value);
  }
  return all;
}

template <class Backend>
std::vector<double> Primitives<Backend>::wide_quotients(const std::vector<Quotient>& quotients) {
  auto engine = make_engine<Backend>(load(path(quotients.size()), Layouts::all(), {}), {});
  const auto given = engine.from_host(owned_part<Quotient>(engine.graph().owned(), quotients));
  return all_values(world(), engine.values_of(rules::DivideWidely{given.view()}));
}

template struct Primitives<app::detail::Backend>;

}  // namespace alhena::test
