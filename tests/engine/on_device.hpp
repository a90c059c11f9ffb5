// What the tests run on an engine. The definitions are compiled once for each back end, and the tests themselves only
// once. Results cover the whole graph, by id, on every rank.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tests/engine/graphs.hpp"

namespace alhena {
class Cpu;
class Gpu;
}  // namespace alhena

// A static member of one of the class templates that are compiled for each back end, on this rank's.
// NOLINTBEGIN(bugprone-macro-parentheses): a template's name takes none
#ifdef ALHENA_TEST_CPU_ONLY
#define ON_BACK_END(Class, function) Class<alhena::Cpu>::function
#else
#define ON_BACK_END(Class, function) \
  (alhena::test::uses_gpu() ? Class<alhena::Gpu>::function : Class<alhena::Cpu>::function)
#endif
// NOLINTEND(bugprone-macro-parentheses)

#define ON_DEVICE(function) ON_BACK_END(alhena::test::OnDevice, function)

namespace alhena::test {

// The rules of steps.cpp, which between them use every part of the contract. `values` are what the sources signal.
enum class StepRule {
  sum,             // of values times whole weights; they may cancel, and 0 is silence
  sum_to_all,      // the same, to every target
  least,           // of values plus weights, to targets whose own value is not a multiple of 3
  any,             // any source's id, to the same targets
  span_with_tolls  // a struct message with its own combiner, over edge data of its own: 1000 a message, plus their
                   // range
};

// What the signal of StepRule::sum adds to its vertex's `slots_called`, so that one that ran twice would show.
inline constexpr std::int64_t kCountedSignal = 100;

struct StepCase {
  StepRule rule;
  Direction direction;
  std::vector<std::int64_t> values;
  std::vector<bool> active;
};

struct StepOutcome {
  std::vector<std::int64_t> slots_called;
  std::vector<double> received;
  std::vector<std::int64_t> chosen;  // 1 for the members of the frontier that the step returned
  VertexId chosen_count;             // by the frontier's own account
};

struct PageRankCase {
  std::optional<std::uint64_t> iterations;
  double tolerance = 1e-6;
  bool single = false;
  std::vector<double> personalization;
};

// What one BFS showed of the engine's workings.
struct Workings {
  std::uint64_t sparse_steps;
  std::uint64_t dense_steps;
  std::uint64_t rounds_heard;
  std::vector<std::string> remarks;
};

struct VertexSummary {
  VertexId odd_ids;
  VertexId sum_of_odd_ids;
  VertexId greatest_id;
  std::vector<std::uint32_t> in_degrees;
};

template <class Backend>
struct Steps {
  // Runs the step twice on one engine and reports the second, so that whatever the first left behind would show.
  static StepOutcome step(const TestGraph& graph, const RunSetup& setup, const StepCase& step);
  static VertexSummary summarise_vertices(const TestGraph& graph, const RunSetup& setup);
};

template <class Backend>
struct Algorithms {
  static Workings search(const TestGraph& graph, const RunSetup& setup);

  // `after_round` is called after each round.
  static std::vector<double> pagerank(const TestGraph& graph, const RunSetup& setup, const PageRankCase& options,
                                      const std::function<void()>& after_round);
  static std::vector<std::uint32_t> bfs(const TestGraph& graph, const RunSetup& setup, VertexId source);
  static std::vector<double> sssp(const TestGraph& graph, const RunSetup& setup, VertexId source);
  static std::pair<std::vector<VertexId>, std::uint64_t> components(const TestGraph& graph,
                                                                    const RunSetup& setup);  // and rounds
  static std::vector<double> betweenness(const TestGraph& graph, const RunSetup& setup,
                                         const std::vector<VertexId>& sources);
  static std::vector<VertexId> label_propagation(const TestGraph& graph, const RunSetup& setup,
                                                 std::uint64_t iterations);
  static std::pair<std::vector<double>, std::uint64_t> clustering(const TestGraph& graph,
                                                                  const RunSetup& setup);  // and triangles
  static std::vector<std::uint32_t> cores(const TestGraph& graph, const RunSetup& setup);
};

template <class Backend>
struct OnDevice : Steps<Backend>, Algorithms<Backend> {};

}  // namespace alhena::test
