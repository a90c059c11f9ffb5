// One load serves many runs, and no order of them changes an answer.
#include <algorithm>
#include <cmath>
#include <map>
#include <random>

#include "tests/analyzer/results.hpp"
#include "tests/engine/reference.hpp"
#include "tests/support/files.hpp"

namespace alhena::test {
namespace {

constexpr VertexId kSource = 0;

// In a skewed graph, an id's chance falls so fast that the first has thousands of edges.
TestGraph make_graph(VertexId vertices, std::size_t edges, bool is_skewed, bool is_directed) {
  std::mt19937_64 random(vertices);
  const auto below = [&](std::uint64_t end) { return random() % end; };
  const auto pick = [&] {
    return is_skewed ? below(below(below(vertices) + 1) + 1) * 7919 % vertices : below(vertices);
  };
  TestGraph graph{.vertices = vertices, .directed = is_directed, .weighted = is_skewed};
  while (graph.edges.size() < edges) graph.edges.push_back({pick(), pick(), static_cast<double>(1 + below(40)) / 7});
  return graph;
}

template <class T>
std::vector<double> doubles(const std::vector<T>& values) {
  return {values.begin(), values.end()};
}

std::vector<double> summed_ends(const TestGraph& graph, bool by_weight) {
  std::vector<double> total(graph.vertices);
  for (const TestEdge& edge : graph.edges) {
    const double amount = by_weight && graph.weighted ? edge.weight : 1;
    total[edge.source] += amount;
    if (graph.directed || edge.source != edge.target) total[edge.target] += amount;
  }
  return total;
}

std::vector<double> shortest_path_counts(const TestGraph& graph) {
  const std::vector<std::uint32_t> depth = reference::depths(graph, kSource);
  std::vector<TestEdge> arcs = graph.arcs();
  std::ranges::sort(arcs, {}, [&](const TestEdge& arc) { return depth[arc.source]; });
  std::vector<double> paths(graph.vertices);
  paths[kSource] = 1;
  for (const TestEdge& arc : arcs)
    paths[arc.target] += depth[arc.target] == depth[arc.source] + 1 ? paths[arc.source] : 0;
  return paths;
}

// Each measure's options, and its answer by a plain reference.
class Answers {
 public:
  explicit Answers(const TestGraph& graph)
      : cases_{{"pagerank", {{{"iterations", 3}}, reference::pagerank(graph, 3)}},
               {"bfs", {{{"source", kSource}}, doubles(reference::depths(graph, kSource))}},
               {"sssp", {{{"source", kSource}}, reference::distances(graph, kSource).value()}},
               {"cc", {{}, doubles(reference::components(graph))}},
               {"bc", {{{"source", "0,5"}}, reference::dependencies(graph, {0, 5})}},
               {"paths", {{}, shortest_path_counts(graph)}},
               {"cdlp", {{{"iterations", 2}}, doubles(reference::label_propagation(graph, 2))}},
               {"lcc", {{}, reference::clustering(graph)}},
               {"kcore", {{}, doubles(reference::cores(graph))}},
               {"degree", {{}, summed_ends(graph, false)}},
               {"strength", {{}, summed_ends(graph, true)}}} {}

  std::vector<std::string> names() const {
    std::vector<std::string> all;
    all.reserve(cases_.size());
    for (const auto& entry : cases_) all.push_back(entry.first);
    return all;
  }

  void expect_from(Analyzer& analyzer, const std::vector<std::string>& order) const {
    for (const std::string& name : order) {
      const Case& expected = cases_.at(name);
      const Table table = analyzer.run(name, expected.options);
      const auto count_wrong = [&](auto values) {
        std::size_t wrong = 0;
        for (std::size_t i = 0; i < values.size(); ++i) {
          const double right = expected.values[table.rows().begin + i];
          const auto got = static_cast<double>(values[i]);
          wrong += got == right || std::abs(got - right) <= 1e-10 * std::min(got, right) ? 0 : 1;
        }
        return wrong;
      };
      EXPECT_EQ(world().sum(table.rows().size()), expected.values.size());
      EXPECT_EQ(std::visit(count_wrong, table[name].values()), 0U) << name << " in " << testing::PrintToString(order);
    }
  }

 private:
  struct Case {
    MeasureOptions options;
    std::vector<double> values;
  };

  std::map<std::string, Case> cases_;
};

Graph<> load_plainly(const TestGraph& graph) { return load(graph, Layouts::all(), {.small_pieces = false}); }

TEST(OneLoad, AnyMeasureMayFollowAnyOther) {
  for (const bool is_directed : {true, false}) {
    const TestGraph graph = make_graph(60, 200, true, is_directed);
    const Answers answers(graph);
    for (const std::string& first : answers.names()) {
      for (const std::string& second : answers.names()) {
        Analyzer analyzer(load(graph, Layouts::all(), {}), on_device());
        answers.expect_from(analyzer, {first, second, first});
      }
    }
  }
}

// These four need different layouts. After them comes one of the others, in turn. The emulator is slow, so it gets a
// smaller graph.
void expect_every_order(bool is_skewed, bool is_directed) {
  const std::size_t scale = any_rank_uses_gpu() ? 1 : 100;
  const TestGraph graph = make_graph(400 * scale, 1500 * scale, is_skewed, is_directed);
  const Answers answers(graph);
  const Scratch scratch;
  const std::string path = scratch.path("graph.dat");
  Analyzer(load_plainly(graph), on_device()).save(path);

  const std::vector<std::string> others = answers.names();
  std::vector<std::string> order{"bfs", "cc", "pagerank", "sssp"};
  std::size_t turn = 0;
  do {
    std::vector<std::string> all = order;
    all.push_back(others[turn % others.size()]);
    const bool is_declared = turn++ % 2 == 0;
    Analyzer analyzer(world(), path, on_device({.measures = is_declared ? all : std::vector<std::string>()}));
    answers.expect_from(analyzer, all);
  } while (std::ranges::next_permutation(order).found);
}

TEST(OneLoad, RunsInEveryOrderOnALargeSkewedWeightedGraph) { expect_every_order(true, true); }
TEST(OneLoad, RunsInEveryOrderOnSuchAGraphWithNoDirection) { expect_every_order(true, false); }
TEST(OneLoad, RunsInEveryOrderOnALargeUniformGraph) { expect_every_order(false, true); }

TEST(OneLoad, AnalyzersOnDifferentDevicesShareAGraph) {
  const TestGraph graph = make_graph(200, 900, true, true);
  const Answers answers(graph);
  const Graph<> loaded = load_plainly(graph);
  Analyzer first(loaded, on_device());
  Analyzer second(loaded, {.device = DeviceWish::cpu});
  EXPECT_EQ(first.card().has_value(), uses_gpu());
  EXPECT_FALSE(second.card());
  for (const std::string& name : answers.names()) {
    answers.expect_from(first, {name});
    answers.expect_from(second, {name});
  }
}

}  // namespace
}  // namespace alhena::test
