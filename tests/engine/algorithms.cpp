// The library's algorithms. Compiled once for each back end.
#include "alhena/algorithms/bc.hpp"
#include "alhena/algorithms/bfs.hpp"
#include "alhena/algorithms/cc.hpp"
#include "alhena/algorithms/cdlp.hpp"
#include "alhena/algorithms/kcore.hpp"
#include "alhena/algorithms/lcc.hpp"
#include "alhena/algorithms/pagerank.hpp"
#include "alhena/algorithms/sssp.hpp"
#include "tests/engine/test_engine.hpp"

#ifdef ALHENA_TEST_SHIPPED
#include "tests/engine/shipped.hpp"
namespace tested = alhena::test::shipped;
#else
namespace tested = alhena;
#endif

namespace alhena::test {

template <class Backend>
Workings Algorithms<Backend>::search(const TestGraph& graph, const RunSetup& setup) {
  auto engine = make_engine<Backend>(load(graph, kBfsLayouts, setup), setup);
  std::uint64_t rounds = 0;
  engine.on_round([&](const Round&) { ++rounds; });
  tested::bfs(engine, 0);
  return {engine.steps().sparse, engine.steps().dense, rounds, context_of(engine).backend.remarks()};
}

template <class Backend>
std::vector<double> Algorithms<Backend>::pagerank(const TestGraph& graph, const RunSetup& setup,
                                                  const PageRankCase& options,
                                                  const std::function<void()>& after_round) {
  auto engine = make_engine<Backend>(load(graph, kPageRankLayouts, setup), setup);
  if (after_round) engine.on_round([&](const Round&) { after_round(); });
  const bool is_personal = !options.personalization.empty();
  const auto shares = owned_part<double>(is_personal ? engine.graph().owned() : IdRange{}, options.personalization);
  const PageRankOptions settings{0.85, options.tolerance, options.iterations, is_personal ? &shares : nullptr};
  if (!options.single) return all_values(world(), tested::pagerank(engine, settings).rank);
  const std::vector<float> ranks = all_values(world(), tested::pagerank<float>(engine, settings).rank);
  return {ranks.begin(), ranks.end()};
}

template <class Backend>
std::vector<std::uint32_t> Algorithms<Backend>::bfs(const TestGraph& graph, const RunSetup& setup, VertexId source) {
  auto engine = make_engine<Backend>(load(graph, kBfsLayouts, setup), setup);
  return all_values(world(), tested::bfs(engine, source));
}

template <class Backend>
std::vector<double> Algorithms<Backend>::sssp(const TestGraph& graph, const RunSetup& setup, VertexId source) {
  auto engine = make_engine<Backend>(load(graph, kSsspLayouts, setup), setup);
  engine.on_round([&](const Round& round) {
    if (round.number > setup.most_rounds) throw JobError("too many rounds");
  });
  return all_values(world(), tested::sssp(engine, source));
}

template <class Backend>
std::pair<std::vector<VertexId>, std::uint64_t> Algorithms<Backend>::components(const TestGraph& graph,
                                                                                const RunSetup& setup) {
  auto engine = make_engine<Backend>(load(graph, kComponentsLayouts, setup), setup);
  std::uint64_t rounds = 0;
  engine.on_round([&](const Round& round) { rounds = round.number; });
  std::vector<VertexId> labels = all_values(world(), tested::connected_components(engine));
  return {std::move(labels), rounds};
}

template <class Backend>
std::vector<double> Algorithms<Backend>::betweenness(const TestGraph& graph, const RunSetup& setup,
                                                     const std::vector<VertexId>& sources) {
  auto engine = make_engine<Backend>(load(graph, kBetweennessLayouts, setup), setup);
  return all_values(world(), tested::betweenness(engine, BetweennessOptions{.sources = sources}));
}

template <class Backend>
std::vector<VertexId> Algorithms<Backend>::label_propagation(const TestGraph& graph, const RunSetup& setup,
                                                             std::uint64_t iterations) {
  auto engine = make_engine<Backend>(load(graph, kLabelPropagationLayouts, setup), setup);
  return all_values(world(), tested::label_propagation(engine, iterations));
}

template <class Backend>
std::pair<std::vector<double>, std::uint64_t> Algorithms<Backend>::clustering(const TestGraph& graph,
                                                                              const RunSetup& setup) {
  auto engine = make_engine<Backend>(load(graph, kClusteringLayouts, setup), setup);
  const Clustering result = tested::local_clustering(engine);
  return {all_values(world(), result.coefficient), result.triangles};
}

template <class Backend>
std::vector<std::uint32_t> Algorithms<Backend>::cores(const TestGraph& graph, const RunSetup& setup) {
  auto engine = make_engine<Backend>(load(graph, kCoreLayouts, setup, true), setup);
  return all_values(world(), tested::core_numbers(engine));
}

template struct Algorithms<app::detail::Backend>;

}  // namespace alhena::test
