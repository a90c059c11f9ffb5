// Vector steps and batches of searches against plain loops, a column at a time.
#include "tests/engine/vectors.hpp"

#include <algorithm>
#include <array>
#include <random>

#include "alhena/core/base/error.hpp"
#include "tests/engine/properties.hpp"
#include "tests/engine/reference.hpp"

namespace alhena::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::ThrowsMessage;

constexpr std::uint32_t kSilent = 0xffffffff;

// The widths take every size of block, alone and together, whole and padded.
VectorCase random_case(const TestGraph& graph, std::uint64_t seed) {
  constexpr std::array<std::size_t, 8> kWidths{1, 3, 8, 13, 32, 41, 55, 70};
  std::mt19937_64 random(seed);
  const auto below = [&](std::size_t end) { return static_cast<std::uint32_t>(random() % end); };
  VectorCase step{kWidths[below(graph.vertices > 1000 ? 4 : kWidths.size())], static_cast<Direction>(seed % 3)};
  for (VertexId id = 0; id < graph.vertices; ++id) step.roles.push_back(below(4));
  for (VertexId i = 0; i < graph.vertices * step.width; ++i) step.values.push_back(below(50));
  return step;
}

std::vector<TestEdge> arcs_in(const TestGraph& graph, Direction direction) {
  std::vector<TestEdge> arcs;
  for (const TestEdge& arc : graph.arcs()) {
    if (direction != Direction::backward || !graph.directed) arcs.push_back(arc);
    if (direction != Direction::forward && graph.directed) arcs.push_back({arc.target, arc.source, arc.weight});
  }
  return arcs;
}

// A role of 0 is every vertex's.
void relax(const TestGraph& graph, VectorCase& step, std::uint32_t of_sources, std::uint32_t of_targets) {
  const auto has = [&](VertexId id, std::uint32_t role) { return (step.roles[id] & role) == role; };
  const std::vector<std::uint32_t> sent = step.values;
  for (std::size_t i = 0; i < sent.size(); ++i) step.values[i] = has(i / step.width, of_targets) ? kSilent : sent[i];
  for (const TestEdge& arc : arcs_in(graph, step.direction)) {
    for (std::size_t c = 0; c < step.width && has(arc.source, of_sources) && has(arc.target, of_targets); ++c) {
      const std::uint32_t message = sent[arc.source * step.width + c];
      std::uint32_t& least = step.values[arc.target * step.width + c];
      if (message != kSilent) least = std::min(least, message + static_cast<std::uint32_t>(arc.weight));
    }
  }
}

// A source that got nothing in the first step sends the identity in the second, which a weight would wrap round.
TEST(VectorSteps, GoFromSomeVerticesToOthersAndLeaveTheIdentityAlone) {
  for_random_graphs([](const TestGraph& graph, const RunSetup& setup, std::uint64_t seed) -> std::string {
    if (setup.mode != Mode::automatic) return "";
    VectorCase step = random_case(graph, seed);
    const std::vector<std::uint32_t> got = ON_BACK_END(Vectors, relax)(graph, setup, step);
    relax(graph, step, 0, kIsSource);
    relax(graph, step, kIsSource, kIsTarget);
    return difference(got, step.values);
  });
}

TEST(VectorSteps, SumRowsByWeight) {
  for_random_graphs([](const TestGraph& graph, const RunSetup& setup, std::uint64_t seed) -> std::string {
    if (setup.mode != Mode::sparse) return "";
    const VectorCase step = random_case(graph, seed / 5);
    std::vector<double> expected(step.values.size());
    for (const TestEdge& arc : arcs_in(graph, step.direction)) {
      for (std::size_t c = 0; c < step.width; ++c) {
        expected[arc.target * step.width + c] +=
            step.values[arc.source * step.width + c] * arc.weight * static_cast<double>(c + 1);
      }
    }
    const std::vector<float> got = ON_BACK_END(Vectors, aggregate)(graph, setup, step);
    return difference(std::vector<double>(got.begin(), got.end()), expected, 1e-6);
  });
}

// A GPU gives these hubs a block and a warp.
TEST(VectorSteps, ReachAHubThroughAllItsEdges) {
  TestGraph graph{.vertices = 3};
  graph.edges.insert(graph.edges.end(), 1100, {0, 1});
  graph.edges.insert(graph.edges.end(), 40, {1, 2});
  EXPECT_THAT(ON_BACK_END(Vectors, aggregate)(graph, {}, {2, Direction::forward, {1, 2, 3, 4, 5, 6}}),
              testing::ElementsAre(0, 0, 1100, 4400, 120, 320));
}

TEST(VectorSteps, TakeAnEmptyGraphOrRow) {
  EXPECT_THAT(ON_BACK_END(Vectors, aggregate)({}, {}, {4, Direction::forward}), IsEmpty());
  EXPECT_THAT(ON_BACK_END(Vectors, aggregate)(path(3), {}, {0, Direction::both}), IsEmpty());
}

BatchFindings search_singly(const TestGraph& graph, const std::vector<VertexId>& sources) {
  const std::size_t width = sources.size();
  BatchFindings found{std::vector<double>(graph.vertices * width), std::vector<double>(graph.vertices * width), 0};
  for (std::size_t c = 0; c < width; ++c) {
    const std::vector<std::uint32_t> depth = reference::depths(graph, sources[c]);
    std::vector<TestEdge> steps = graph.arcs();
    std::erase_if(steps,
                  [&](const TestEdge& arc) { return depth[arc.target] != std::uint64_t{depth[arc.source]} + 1; });
    std::ranges::sort(steps, {}, [&](const TestEdge& arc) { return depth[arc.source]; });
    found.from_source[sources[c] * width + c] = found.onward[sources[c] * width + c] = 1;
    for (const TestEdge& arc : steps) {
      found.from_source[arc.target * width + c] += found.from_source[arc.source * width + c];
      found.onward[arc.target * width + c] = 1;
      found.depth = std::max(found.depth, depth[arc.target]);
    }
    std::ranges::reverse(steps);
    for (const TestEdge& arc : steps) found.onward[arc.source * width + c] += found.onward[arc.target * width + c];
  }
  return found;
}

// Sources may repeat, and an earlier batch must leave nothing behind.
TEST(BatchLevels, KeepEachSearchInItsOwnColumn) {
  for_random_graphs([](const TestGraph& graph, const RunSetup& setup, std::uint64_t seed) -> std::string {
    if (setup.mode != static_cast<Mode>(seed % 3)) return "";
    std::mt19937_64 random(seed);
    std::vector<VertexId> sources(graph.vertices > 1000 ? 3 : seed % 2 == 0 ? 64 : 1 + random() % 64);
    for (VertexId& source : sources) source = random() % graph.vertices;
    const BatchFindings got = ON_BACK_END(Vectors, search)(graph, setup, {{random() % graph.vertices}, sources});
    const BatchFindings expected = search_singly(graph, sources);
    return difference(got.from_source, expected.from_source, 1e-12) + difference(got.onward, expected.onward, 1e-12) +
           (got.depth == expected.depth ? "" : "wrong depth");
  });
}

TEST(BatchLevels, RefuseTooManySourcesOrOneBeyondTheGraph) {
  const auto refuses = [](const std::vector<VertexId>& sources, const char* reason) {
    EXPECT_THAT([&] { return ON_BACK_END(Vectors, search)(path(3), {}, {sources}); },
                ThrowsMessage<JobError>(HasSubstr(reason)));
  };
  refuses(std::vector<VertexId>(65, 0), "at most 64");
  refuses({0, 3}, "vertex 3");
}

}  // namespace
}  // namespace alhena::test
