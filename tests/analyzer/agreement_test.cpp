// Every measure in the catalogue gives one answer, on any device, in any mode and at any number of ranks: that of one
// rank on a CPU. Whether that answer is right is for the measure's own tests.
#include <algorithm>
#include <cmath>
#include <map>

#include "alhena/algorithms/openrank.hpp"
#include "alhena/analyzer/path_step.hpp"
#include "alhena/core/graph/build_graph.hpp"
#include "tests/analyzer/results.hpp"

namespace alhena::test {
namespace {

// Directed or not, with whole weights, inexact ones or none, and one so small that some ranks own nothing. All have
// loops and parallel edges, and the larger ones have unlinked vertices.
std::vector<TestGraph> small_graphs() {
  TestGraph skewed{.vertices = 70, .weighted = true};
  for (VertexId i = 0; i < 260; ++i)
    skewed.edges.push_back({i * i % 61, i * 7 % (1 + i % 59), static_cast<double>(i % 9)});
  TestGraph groups{.vertices = 50, .directed = false, .weighted = true};
  for (VertexId i = 0; i < 150; ++i) {
    const VertexId end = i * 5 % 48;
    groups.edges.push_back({end, i % 13 == 0 ? i % 47 : end / 8 * 8 + i / 3 % 8, static_cast<double>(1 + i % 11) / 7});
  }
  TestGraph thin = path(30);
  thin.edges.insert(thin.edges.end(), {{9, 3}, {9, 3}, {20, 20}, {25, 12}, {5, 17}});
  return {skewed, groups, thin, {.vertices = 2, .edges = {{0, 1}, {0, 1}, {1, 1}}, .directed = false}};
}

// The whole graph, on this rank alone.
Graph<> load_alone(const TestGraph& graph) {
  const BuildOptions building{.vertices = graph.vertices, .directed = graph.directed};
  std::vector<Edge<>> plain;
  std::vector<Edge<Weight>> weighted;
  for (const TestEdge& edge : graph.edges) {
    plain.push_back({edge.source, edge.target});
    weighted.push_back({edge.source, edge.target, edge.weight});
  }
  return graph.weighted ? build_graph(Communicator(), weighted, building)
                        : build_graph(Communicator(), plain, building);
}

// With what the measure cannot do without, and otherwise its defaults.
Table run(Analyzer& analyzer, const Measure& measure) {
  const IdRange owned = analyzer.graph().owned();
  VertexValues<OpenRankVertex> month{owned, HostArray<OpenRankVertex>(owned.size())};
  for (VertexId id = owned.begin; id < owned.end; ++id) month[id] = {.is_developer = id % 2 == 0};
  MeasureOptions options;
  if (measure.option("source") != nullptr && measure.name != "bc") options.emplace("source", 0);
  if (measure.option("target") != nullptr) options.emplace("target", std::min<VertexId>(analyzer.vertices() - 1, 7));
  if (measure.option("around") != nullptr) options.emplace("around", 1);
  if (measure.name == "leiden" && any_rank_uses_gpu()) options.emplace("iterations", 1);  // the emulator is slow
  if (measure.name == "katz") options.emplace("alpha", 0.005);
  if (measure.name == "openrank") options.emplace("vertices", &month);
  VertexValues<double> ids{owned, HostArray<double>(owned.size())};
  for (VertexId id = owned.begin; id < owned.end; ++id) ids[id] = static_cast<double>(id);
  if (measure.name != "propagate") return analyzer.run(measure.name, options);
  const auto sums = std::any_cast<std::shared_ptr<HostArray<double>>>(
      product_of(analyzer.run("propagate", {{"values", &ids}, {"direction", "both"}})));
  return Table(std::make_shared<const Graph<>>(analyzer.graph()), {Column({"sum"}, std::move(*sums))});
}

// Whole numbers, such as those that name groups, must be equal.
template <class T>
bool agree(T found, T expected) {
  if constexpr (std::is_integral_v<T>) {
    return found == expected;
  } else {
    return found == expected ||
           std::abs(found - expected) <= 1e-9 * std::min(std::abs(found), std::abs(expected)) + 1e-10;
  }
}

std::vector<std::string> steps_in(const Table& table) {
  std::vector<std::string> labels;
  if (const auto* const steps = std::any_cast<std::vector<PathStep>>(&product_of(table))) {
    for (const PathStep& step : *steps) labels.push_back(step.label);
  }
  return labels;
}

void expect_same(const Table& found, const Table& expected) {
  EXPECT_EQ(steps_in(found), steps_in(expected));
  ASSERT_EQ(found.figures().size(), expected.figures().size());
  for (const Figure& figure : expected.figures()) {
    EXPECT_PRED2(agree<double>, found.figure(figure.name), figure.value) << figure.name;
  }
  ASSERT_EQ(found.columns().size(), expected.columns().size());
  for (const Column& column : expected.columns()) {
    const auto compare = [&]<class T>(std::span<const T> all) {
      const auto mine = all.subspan(found.rows().begin, found.rows().size());
      EXPECT_TRUE(std::ranges::equal(found[column.info().name].template as<T>(), mine, agree<T>)) << column.info().name;
    };
    std::visit(compare, column.values());
  }
}

TEST(EveryMeasure, GivesOneAnswer) {
  for (const TestGraph& graph : small_graphs()) {
    Analyzer alone(load_alone(graph), {.device = DeviceWish::cpu});
    std::map<Mode, Analyzer> shared;
    for (const Mode mode : {Mode::automatic, Mode::sparse, Mode::dense}) {
      shared.emplace(mode, Analyzer(load(graph, Layouts::all(), {.mode = mode}), on_device()));
    }
    for (const Measure* measure : measures()) {
      if (measure->name == "openrank" && graph.directed) continue;
      const Table expected = run(alone, *measure);
      for (auto& [mode, analyzer] : shared) {
        SCOPED_TRACE(testing::Message() << measure->name << " with " << RunSetup{.mode = mode} << " on " << graph);
        expect_same(run(analyzer, *measure), expected);
      }
    }
  }
}

}  // namespace
}  // namespace alhena::test
