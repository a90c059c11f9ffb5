#include "tests/engine/properties.hpp"

#include <fmt/format.h>
#include <rapidcheck.h>

#include <cmath>
#include <cstdlib>
#include <sstream>

#include "tests/support/world.hpp"

namespace alhena::test {
namespace {

std::string in_every_mode(const Property& property, const TestGraph& graph, RunSetup setup, std::uint64_t seed) {
  for (const Mode mode : {Mode::automatic, Mode::sparse, Mode::dense}) {
    setup.mode = mode;
    const std::string problem = property(graph, setup, seed);
    if (problem.empty()) continue;
    std::ostringstream report;
    report << problem << "; " << setup << "; " << graph;
    return report.str();
  }
  return "";
}

std::uint64_t draw(std::uint64_t least, std::uint64_t most) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(least, most + 1));
}

Layouts draw_layouts() { return {draw(0, 1) == 1, draw(0, 1) == 1, draw(0, 1) == 1, draw(0, 1) == 1}; }

}  // namespace

void for_random_graphs(const Property& property) {
  EXPECT_TRUE(rc::check([&] {
    const std::uint64_t seed = draw(0, 1000000);
    const VertexId vertices = draw(1, draw(0, 3) == 0 ? 6 : 260);
    const TestGraph graph = random_graph(seed, vertices, draw(0, 7 * vertices));
    RunSetup setup{.small_pieces = draw(0, 3) > 0,
                   .streams_edges = draw(0, 2) == 2,
                   .patches = draw(0, 3) > 0,
                   .vector_bits = 128U << draw(0, 2)};
    setup.is_stored = draw(0, 1) == 1;
    if (draw(0, 3) == 3) setup.layouts = draw_layouts();
    if (draw(0, 2) == 2) setup.earlier_layouts = draw_layouts();
    if (draw(0, 3) == 3) {
      for (int rank = 0; rank < world().size(); ++rank)
        setup.shares.push_back(static_cast<double>(draw(rank == 0 ? 1 : 0, 3)));
    }
    const std::string problem = in_every_mode(property, graph, setup, seed);
    if (!problem.empty()) RC_FAIL(problem);
  }));
  if (const char* const large = std::getenv("ALHENA_TEST_LARGE_SEED")) {
    const std::uint64_t seed = std::stoull(large);
    EXPECT_EQ(in_every_mode(property, random_graph(seed, 70000, 100000),
                            {.small_pieces = false, .is_stored = seed % 3 == 1}, seed),
              "");
  }
}

std::string difference(const std::vector<double>& got, const std::vector<double>& expected, double tolerance) {
  if (got.size() != expected.size()) return fmt::format("{} values, not {}", got.size(), expected.size());
  for (std::size_t id = 0; id < got.size(); ++id) {
    const bool is_near =
        std::isfinite(expected[id]) && std::abs(got[id] - expected[id]) <= tolerance * std::abs(expected[id]);
    if (got[id] != expected[id] && !is_near) return fmt::format("vertex {} has {}, not {}", id, got[id], expected[id]);
  }
  return "";
}

}  // namespace alhena::test
