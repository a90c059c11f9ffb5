// The primitives that give a vertex a team, with degrees for which a GPU's is a thread, a warp and a block.
#include <algorithm>
#include <random>

#include "tests/engine/gathers.hpp"
#include "tests/engine/properties.hpp"
#include "tests/engine/reference.hpp"

namespace alhena::test {
namespace {

// Vertex 1 is a hub, with parallel edges both ways, and the next 40 are nearly a clique.
TestGraph hub_and_clique(bool directed) {
  std::mt19937_64 random;
  TestGraph graph{.vertices = 400, .directed = directed, .weighted = true};
  const auto add = [&](VertexId source, VertexId target) {
    graph.edges.push_back({source, target, static_cast<double>(random() % 9)});
  };
  for (int i = 0; i < 900; ++i) add(random() % 400, 1);
  for (int i = 0; i < 300; ++i) add(1, random() % 400);
  for (int i = 0; i < 700; ++i) add(2 + random() % 40, 2 + random() % 40);
  return graph;
}

std::string check_ranked_sums(const TestGraph& graph, const RunSetup& setup, Direction direction) {
  std::vector<std::vector<double>> messages(graph.vertices);
  for (const TestEdge& arc : graph.arcs()) {
    if (!graph.directed || direction != Direction::backward)
      messages[arc.target].push_back(static_cast<double>(arc.source + 1) * arc.weight);
    if (graph.directed && direction != Direction::forward)
      messages[arc.source].push_back(static_cast<double>(arc.target + 1) * arc.weight);
  }
  std::vector<double> expected;
  for (std::vector<double>& received : messages) {
    std::ranges::sort(received);
    double sum = 0;
    for (std::size_t i = 0; i < received.size(); ++i) sum += received[i] * static_cast<double>(i + 1);
    expected.push_back(expected.size() % 7 == 0 ? Gathers<Cpu>::kSkipped : sum);
  }
  const auto run = ON_BACK_END(Gathers, ranked_sums);
  return difference(run(graph, setup, direction), expected, 1e-12);
}

TEST(Gather, AppliesAlongAndSkipsOrServesTargetsAsTheRuleSays) {
  for_random_graphs([](const TestGraph& graph, const RunSetup& setup, std::uint64_t seed) {
    return setup.mode == Mode::automatic ? check_ranked_sums(graph, setup, static_cast<Direction>(seed % 3)) : "";
  });
}

TEST(Teams, SortAHubsMessages) { EXPECT_EQ(check_ranked_sums(hub_and_clique(true), {}, Direction::both), ""); }

TEST(Teams, TallyAHubsVotes) {
  const TestGraph graph = hub_and_clique(true);
  EXPECT_EQ(ON_DEVICE(label_propagation)(graph, {}, 3), reference::label_propagation(graph, 3));
}

TEST(Teams, OrientAndIntersectAHubsLinks) {
  for (const bool directed : {true, false}) {
    const TestGraph graph = hub_and_clique(directed);
    const auto [coefficients, triangles] = ON_DEVICE(clustering)(graph, {});
    EXPECT_EQ(difference(coefficients, reference::clustering(graph)), "");
    EXPECT_EQ(triangles, reference::triangles(graph));
  }
}

}  // namespace
}  // namespace alhena::test
