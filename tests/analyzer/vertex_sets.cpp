#include "tests/analyzer/vertex_sets.hpp"

#include "alhena/core/engine/shared_neighbours.hpp"
#include "tests/engine/test_engine.hpp"

namespace alhena::test {
namespace sets {

struct IsMultiple {
  IdView id;
  VertexId of;
  ALHENA_HD bool operator()(Vertex vertex) const { return id[vertex] % of == 0; }
};

struct CountVisit {
  View<int> times;
  ALHENA_HD void operator()(Vertex vertex) const { ++times[vertex]; }
};

struct IdPlusOne {
  IdView id;
  ALHENA_HD VertexId operator()(Vertex vertex) const { return id[vertex] + 1; }
};

template <class Backend>
Engine<Backend> engine_for(const TestGraph& graph, const RunSetup& setup = {}) {
  return make_engine<Backend>(load(graph, Layouts::all(), setup), setup);
}

template <class Engine>
Membership membership(Engine& engine, const typename Engine::Frontier& frontier) {
  auto times = engine.vertex_array(0);
  engine.process_vertices(CountVisit{times.view()}, frontier);
  return {frontier.size(), all_values(world(), engine.to_host(times))};
}

}  // namespace sets

template <class Backend>
std::vector<Membership> VertexSets<Backend>::combine_multiples(const TestGraph& graph, VertexId a, VertexId b) {
  auto engine = sets::engine_for<Backend>(graph);
  const auto multiples = [&](VertexId of) {
    if (of < 2) return of == 0 ? Frontier<Backend>() : engine.all_vertices();
    return engine.select(sets::IsMultiple{engine.ids(), of}, engine.all_vertices());
  };
  const auto first = multiples(a);
  const auto second = multiples(b);
  return {sets::membership(engine, union_of(engine, first, second)),
          sets::membership(engine, intersection_of(engine, first, second)),
          sets::membership(engine, difference_of(engine, first, second))};
}

template <class Backend>
Membership VertexSets<Backend>::shared(const TestGraph& graph, const RunSetup& setup, VertexId a, VertexId b) {
  auto engine = sets::engine_for<Backend>(graph, setup);
  shared_neighbours(engine, b, b);  // whatever this left behind would show
  return sets::membership(engine, shared_neighbours(engine, a, b));
}

template <class Backend>
std::vector<double> VertexSets<Backend>::count_for_pairs(const TestGraph& graph, const std::vector<Edge<>>& pairs) {
  auto engine = sets::engine_for<Backend>(graph);
  return SharedNeighbours(engine).sum_for_pairs(pairs);
}

template <class Backend>
std::vector<Edge<double>> VertexSets<Backend>::sum_for_edges(const TestGraph& graph) {
  auto engine = sets::engine_for<Backend>(graph);
  const std::vector<Edge<double>> mine = SharedNeighbours(engine).sum_for_edges(sets::IdPlusOne{engine.ids()});
  return all_values(world(), VertexValues<Edge<double>>{IdRange{}, HostArray<Edge<double>>(mine)});
}

template struct VertexSets<app::detail::Backend>;

}  // namespace alhena::test
