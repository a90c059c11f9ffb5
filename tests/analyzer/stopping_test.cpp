// Cancelling a run, and resuming one from its checkpoint.
#include "tests/analyzer/results.hpp"
#include "tests/engine/reference.hpp"
#include "tests/support/files.hpp"

namespace alhena::test {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::Pointwise;

// Only the last rank ever asks to stop, once the run has told it of `stop_after_` rounds.
class Stopping : public testing::Test {
 protected:
  static TestGraph tailed_tangle() {
    TestGraph graph = path(90);
    for (VertexId id = 0; id < 120; ++id) graph.edges.push_back({id * 7 % 40, id * id % 41});
    return graph;
  }

  Analyzer make(const TestGraph& graph) {
    AnalyzerOptions options{
        .progress = [this](const Progress& now) { (now.is_resumed ? resumed_ : rounds_).push_back(now.round.number); }};
    if (world().rank() == world().size() - 1) options.cancel = [this] { return rounds_.size() >= stop_after_; };
    return Analyzer(load(graph, Layouts::all(), {}), on_device(options));
  }

  void stop_after(std::size_t rounds) {
    stop_after_ = rounds;
    rounds_.clear();
  }

  static constexpr std::size_t kNever = 1000;
  const TestGraph graph_ = tailed_tangle();
  Scratch scratch_;
  std::size_t stop_after_ = kNever;
  std::vector<std::uint64_t> rounds_;
  std::vector<std::uint64_t> resumed_;
};

TEST_F(Stopping, OneRankStopsThemAllAndTheAnalyzerGoesOn) {
  Analyzer analyzer = make(graph_);
  for (const char* name : {"pagerank", "bfs", "sssp", "cc", "bc", "cdlp", "lcc", "kcore", "scc", "hits"}) {
    for (const std::size_t rounds : {0, 1}) {
      stop_after(rounds);
      EXPECT_THAT([&] { analyzer.run(name); }, fails_with(ErrorKind::cancelled, "cancelled")) << name;
      EXPECT_EQ(rounds_.size(), rounds) << name;
    }
    stop_after(kNever);
    EXPECT_EQ(whole<std::uint32_t>(analyzer.run("bfs"), "bfs"), reference::depths(graph_, 0)) << name;
    EXPECT_EQ(whole<double>(analyzer.run("sssp"), "sssp"), reference::distances(graph_, 0)) << name;
    EXPECT_EQ(whole<std::uint32_t>(analyzer.run("kcore"), "kcore"), reference::cores(graph_)) << name;
  }
}

TEST_F(Stopping, ACancelledRunSavesItsRoundAndAnotherAnalyzerResumes) {
  const Checkpointing saving{scratch_.path("pagerank")};
  const MeasureOptions five{{"iterations", 5}};
  Analyzer first = make(graph_);
  first.run("cdlp");  // so that the checkpoint is not of the engine's first loop
  stop_after(3);
  EXPECT_THAT([&] { first.run("pagerank", five, saving); }, fails_with(ErrorKind::cancelled, "round 3 saved in"));

  stop_after(kNever);
  Analyzer second = make(graph_);
  EXPECT_THAT(whole<double>(second.run("pagerank", five, saving), "pagerank"),
              Pointwise(DoubleNear(1e-15), reference::pagerank(graph_, 5)));
  EXPECT_THAT(resumed_, ElementsAre(3));
  EXPECT_THAT(rounds_, ElementsAre(4, 5));

  // A later run with no checkpoints starts afresh.
  stop_after(kNever);
  first.run("pagerank", {{"iterations", 2}});
  EXPECT_THAT(rounds_, ElementsAre(1, 2));
}

TEST_F(Stopping, TheCentralitiesResumeWithAllTheirState) {
  Analyzer analyzer = make(graph_);
  const MeasureOptions five{{"iterations", 5}};
  for (const char* name : {"eigenvector", "katz", "hits"}) {
    const Checkpointing saving{scratch_.path(name)};
    const std::string& column = measure_named(name).columns.front().name;
    stop_after(3);
    EXPECT_THAT([&] { analyzer.run(name, five, saving); }, fails_with(ErrorKind::cancelled, "round 3 saved in"));
    stop_after(kNever);
    const std::vector<double> resumed = whole<double>(analyzer.run(name, five, saving), column);
    EXPECT_THAT(rounds_, ElementsAre(4, 5)) << name;
    EXPECT_THAT(resumed, Pointwise(DoubleNear(1e-13), whole<double>(analyzer.run(name, five), column))) << name;
  }
}

TEST_F(Stopping, SearchesInBatchesResumeAfterAWholeOne) {
  TestGraph graph{.vertices = 70};
  for (VertexId id = 0; id < 280; ++id) graph.edges.push_back({id % 70, id * id / 3 % 67});
  Analyzer analyzer = make(graph);
  for (const auto& [name, batch] : {std::pair{"closeness", 64}, {"bc", 32}}) {
    const char* const measure = name;
    const Checkpointing saving{scratch_.path(measure)};
    stop_after(1);
    EXPECT_THAT([&] { analyzer.run(measure, {}, saving); }, fails_with(ErrorKind::cancelled, "saved in"));
    stop_after(kNever);
    resumed_.clear();
    const std::vector<double> resumed = whole<double>(analyzer.run(measure, {}, saving), measure);
    EXPECT_THAT(resumed_, ElementsAre(batch));
    EXPECT_THAT(resumed, Pointwise(DoubleNear(1e-9), whole<double>(analyzer.run(measure), measure)));
  }
}

TEST_F(Stopping, RefusesTheCheckpointsOfAnotherRun) {
  const Checkpointing saving{scratch_.path("cdlp")};
  Analyzer analyzer = make(graph_);
  analyzer.run("cdlp", {}, saving);
  const auto refused = [](const char* text) { return fails_with(ErrorKind::argument, text); };
  EXPECT_THAT([&] { analyzer.run("cdlp", {{"iterations", 3}}, saving); }, refused("other options"));
  EXPECT_THAT([&] { analyzer.run("pagerank", {}, saving); }, refused("it has cdlp"));
  EXPECT_THAT([&] { make(path(90)).run("cdlp", {}, saving); }, refused("another graph"));
  EXPECT_THAT([&] { analyzer.run("bfs", {}, saving); }, refused("bfs cannot save its progress"));
  EXPECT_EQ(whole<VertexId>(analyzer.run("cdlp", {}, saving), "cdlp"), reference::label_propagation(graph_, 10));
  EXPECT_THAT(resumed_, ElementsAre(10));
}

}  // namespace
}  // namespace alhena::test
