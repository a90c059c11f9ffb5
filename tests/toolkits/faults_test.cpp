// Inputs and settings on which other engines crash, hang or answer wrongly.
#include <fmt/format.h>
#include <sched.h>

#include <bit>
#include <cmath>
#include <cstdint>

#include "tests/toolkits/workspace.hpp"

namespace alhena::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::MatchesRegex;

// A Gemini file of these 32-bit words.
std::string words(const std::vector<std::uint32_t>& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(std::uint32_t)};
}

std::uint32_t bits(float weight) { return std::bit_cast<std::uint32_t>(weight); }

// A line for each number below `count`.
template <class Line>
std::string lines(int count, const Line& line) {
  std::string text;
  for (int i = 0; i < count; ++i) text += line(i) + '\n';
  return text;
}

std::string path_edges(int edges) {
  return lines(edges, [](int i) { return fmt::format("{} {}", i, i + 1); });
}

class Faults : public Workspace {
 protected:
  // The job ends with one message, and the folder is as it was, with the earlier results.
  void expect_refusal(const std::string& line, const std::string& message, int ranks = 1, int status = 1) const {
    SCOPED_TRACE(fmt::format("{}, on {} ranks", line, ranks));
    write("earlier.tsv", "earlier\n");
    const std::vector<std::string> before = files();
    const Outcome outcome = shell(line + " --output earlier.tsv --stats stats.json", ranks);
    EXPECT_EQ(outcome.status, status);
    EXPECT_THAT(outcome.err, AllOf(MatchesRegex("[a-z]+: error: [^\n]*\n"), HasSubstr(message)));
    EXPECT_EQ(read("earlier.tsv"), "earlier\n");
    EXPECT_EQ(files(), before);
  }
};

// Every vertex has an edge in and an edge out, most of them across ranks, so a lost edge moves some rank off 1/n.
TEST_F(Faults, NoEdgeIsLostOnThreeOrFourRanks) {
  constexpr std::uint32_t kVertices = 50000;
  std::vector<std::uint32_t> ends;
  for (std::uint32_t i = 0; i < kVertices; ++i) ends.insert(ends.end(), {i, (i * 7919 + 1) % kVertices});
  write("graph", words(ends));
  const std::string even = lines(kVertices, [](int i) { return fmt::format("{} 2e-5", i); });
  for (const int ranks : {3, 4}) expect_values("pagerank graph --iterations 2", even, 1e-12, ranks);
}

TEST_F(Faults, RanksMayOwnNothing) {
  write("edge", "0 1\n");
  expect_values("pagerank edge --iterations 1", "0 0.2875  1 0.7125", 1e-12, 4);
  const std::pair<const char*, const char*> cases[] = {{"bfs", "0 0  1 1"},  {"sssp", "0 0  1 1"}, {"cc", "0 0  1 0"},
                                                       {"bc", "0 0  1 0"},   {"cdlp", "0 0  1 1"}, {"lcc", "0 0  1 0"},
                                                       {"kcore", "0 1  1 1"}};
  for (const auto& [toolkit, values] : cases) expect_values(toolkit + std::string(" edge"), values, 0, 4);
}

TEST_F(Faults, AnEmptyGraphHasNoResultsAndNoSource) {
  write("empty", "# No edges\n");
  for (const std::string toolkit : {"pagerank", "cc", "bc", "cdlp", "lcc", "kcore"}) {
    expect_values(toolkit + " empty", "", 0, toolkit == "pagerank" || toolkit == "cc" ? 4 : 1);
  }
  EXPECT_THAT(shell("cc empty").err, HasSubstr("warning: empty holds no edges"));
  for (const std::string line : {"bfs empty", "sssp empty --source 0"}) {
    EXPECT_THAT(shell(line), testing::FieldsAre(1, testing::_, HasSubstr("error: empty has no vertices")));
  }
  write("empty", "");
  EXPECT_THAT(shell("cc empty"), testing::FieldsAre(1, testing::_, HasSubstr("error: empty is empty")));
  expect_values("pagerank empty --vertices 1", "0 1", 1e-15);
}

TEST_F(Faults, AnIdBeyondTheCountIsNamed) {
  write("graph", words({1, 2, 2, 3}));
  for (const int ranks : {1, 2}) expect_refusal("pagerank graph --vertices 3", "at offset 8, has id 3", ranks);
}

TEST_F(Faults, ABinaryFileOfTheWrongShapeGetsItsLikelyCause) {
  write("cut", words({0, 1, 1, 2, 2, 3}).substr(0, 22));
  write("wide", words({1, 0, 2, 0, 2, 0, 3, 0, 3, 0, 4, 0, 4, 0, 5, 0}));
  write("weighted", words({0, 1, bits(1.5F), 1, 2, bits(2.5F)}));
  expect_refusal("pagerank cut", "cut is cut short");
  expect_refusal("pagerank cut", "cut is cut short", 3);
  expect_refusal("pagerank wide", "wide seems to have 64-bit ids");
  expect_refusal("pagerank weighted --vertices 3", "--format gemini-weighted");
}

TEST_F(Faults, ASourceOrCountOutOfRangeIsRefused) {
  write("graph", words({0, 1, 1, 2}));
  for (const std::string toolkit : {"bfs", "sssp", "bc"}) {
    expect_refusal(toolkit + " graph --vertices 3 --source 3", "no vertex labelled '3'", toolkit == "bfs" ? 3 : 1);
  }
  expect_refusal("cc graph --vertices 8x", "'8x' is not a whole number", 1, 2);
  expect_refusal("cc graph --vertices -1", "'-1' is not a whole number", 1, 2);
}

TEST_F(Faults, LabelsAbove32BitsStayAsWritten) {
  write("graph", "4294967296 1\n0 2\n");
  EXPECT_EQ(shell("cc graph --output -").out, "0\t0\n1\t1\n2\t0\n4294967296\t1\n");
  EXPECT_THAT(shell("cc graph").out, AllOf(HasSubstr("4 vertices"), HasSubstr("Found 2 components")));
}

TEST_F(Faults, GapsBetweenLabelsAreNotVertices) {
  write("graph", "0 5\n5 0\n");
  expect_values("pagerank graph", "0 0.5  5 0.5", 1e-15);
}

TEST_F(Faults, TheLighterOfParallelEdgesCounts) {
  write("graph", "0 1 5\n0 1 2\n1 1 1\n1 2 1\n");
  for (const char* line : {"sssp graph", "sssp graph --simplify"}) expect_values(line, "0 0  1 2  2 3");
}

TEST_F(Faults, ANegativeEdgeShortensWhatFollowsIt) {
  write("graph", "0 1 4\n0 2 5\n2 1 -3\n1 3 10\n");
  for (const int ranks : {1, 3}) expect_values("sssp graph", "0 0  1 2  2 5  3 12", 0, ranks);
}

TEST_F(Faults, ANegativeCycleOrAWeightOfNanIsRefused) {
  write("cycle", "0 1 1\n1 2 -1\n2 1 -1\n");
  write("text", "0 1 1\n1 2 nan\n");
  write("binary", words({0, 1, bits(1), 1, 2, bits(NAN)}));
  for (const int ranks : {1, 2}) expect_refusal("sssp cycle", "cycle: a negative cycle", ranks);
  expect_refusal("pagerank cycle", "--unweighted");
  expect_refusal("sssp text", "line 2");
  expect_refusal("sssp binary --format gemini-weighted", "edge 1>2");
}

TEST_F(Faults, AnUnreachedNegativeEdgeReachesNothing) {
  write("graph", "0 1 1\n2 3 -100\n");
  expect_values("sssp graph", "0 0  1 1  2 inf  3 inf");
}

TEST_F(Faults, RoundsHaveNoCap) {
  write("path", path_edges(1500));
  const std::string depths = lines(1501, [](int i) { return fmt::format("{0} {0}", i); });
  for (const char* line : {"bfs path", "sssp path"}) expect_values(line, depths);
}

// There are 2^1030 paths from end to end, and all of them pass through every vertex between.
TEST_F(Faults, PathCountsDoNotOverflow) {
  write("chain", path_edges(1030) + path_edges(1030));
  const auto dependency = [](int i) { return fmt::format("{} {}", i, i == 0 ? 0 : 1030 - i); };
  expect_values("bc chain --source 0", lines(1031, dependency), 1e-12);
}

// The graph is large enough for arrays of huge pages, which are the ones placed by NUMA calls.
TEST_F(Faults, LimitsOnThreadsAndNumaAreKept) {
  constexpr std::uint32_t kVertices = 300000;
  std::vector<std::uint32_t> ends;
  for (std::uint32_t i = 0; i < kVertices; ++i) ends.insert(ends.end(), {i, (i + 1) % kVertices});
  write("ring", words(ends));
  for (const std::string& limit :
       {std::string("OMP_NUM_THREADS=1"), std::string("OMP_THREAD_LIMIT=1"),
        fmt::format("taskset -c {}", sched_getcpu()), std::string("OMP_NUM_THREADS=1 LD_PRELOAD='" CONFINEMENT "'")}) {
    const Outcome outcome = shell(fmt::format(
        "unset OMP_NUM_THREADS; ASAN_OPTIONS=verify_asan_link_order=0 {} pagerank ring --iterations 3 --top 1", limit));
    EXPECT_THAT(outcome,
                testing::FieldsAre(0, AllOf(HasSubstr("with 1 CPU thread\n"), HasSubstr(" 3.33333e-06\n")), ""))
        << limit;
  }
}

TEST_F(Faults, ADirectRunNeverStartsMpi) {
  write("graph", "0 1\n");
  const std::string line = "ASAN_OPTIONS=verify_asan_link_order=0 LD_PRELOAD='" CONFINEMENT "' cc graph";
  EXPECT_EQ(shell(line).status, 0);
  EXPECT_EQ(shell("PMI_RANK=0 " + line).status, 99);
}

TEST_F(Faults, AMissingCutOrCorruptFileEndsTheJob) {
  write("path", path_edges(200000));
  ASSERT_EQ(shell("convert path whole.dat").status, 0);
  std::string bytes = read("whole.dat");
  write("cut.dat", bytes.substr(0, bytes.size() / 2));
  bytes[bytes.size() * 9 / 10] ^= 1;
  write("corrupt.dat", bytes);
  write("ragged", read("path") + "7\n");
  for (const int ranks : {1, 3}) {
    expect_refusal("pagerank absent.dat", "absent.dat: No such file", ranks);
    expect_refusal("pagerank cut.dat", "cut.dat is cut short", ranks);
    expect_refusal("pagerank corrupt.dat", "corrupt.dat is damaged: the block at offset", ranks);
    expect_refusal("pagerank ragged", "line 200001", ranks);
  }
}

TEST_F(Faults, AFailureOnOneRankEndsThemAll) {
  write("graph", words({0, 1, 1, 2, 2, 0}));
  write("earlier.tsv", "earlier\n");
  ASSERT_EQ(shell("mkdir elsewhere").status, 0);
  expect_refusal("[ $RANK = 2 ] && cd elsewhere; pagerank graph", "(on rank 2, ", 3);

  const std::vector<std::string> before = files();
  const Outcome killed = shell(
      "[ $RANK = 1 ] && limit='timeout -s KILL 1.5'; $limit pagerank graph --iterations 9999999999 --output "
      "earlier.tsv",
      2);
  EXPECT_THAT(killed.status, testing::Not(testing::AnyOf(0, 124)));
  EXPECT_EQ(read("earlier.tsv"), "earlier\n");
  EXPECT_EQ(files(), before);
}

TEST_F(Faults, AnOutputThatCannotBeFinishedLeavesNothing) {
  write("path", path_edges(5000));
  expect_refusal("ulimit -f 8; pagerank path", "cannot write earlier.tsv: File too large");
  EXPECT_THAT(shell("pagerank path --output /dev/full", 2),
              testing::FieldsAre(1, testing::_, MatchesRegex("[^\n]*No space left on device[^\n]*\n")));
}

TEST_F(Faults, AnOutputThatWouldFailOrDestroyIsRefusedBeforeTheWork) {
  write("graph", "0 1\n");
  write("seeds", "0\n");
  const std::pair<std::string, std::string> cases[] = {
      {"--output absent/out", "cannot write absent/out"},
      {"--stats absent/out", "cannot write absent/out"},
      {"--output .", "Is a directory"},
      {"--output ./graph", "is an input"},
      {"--output out --stats ./out", "both name"},
      {"--personalize seeds --output seeds", "is an input"},
  };
  for (const auto& [options, message] : cases) {
    EXPECT_THAT(shell("pagerank graph " + options),
                testing::FieldsAre(1, testing::Not(HasSubstr("computed")), HasSubstr(message)));
  }
  EXPECT_EQ(read("graph") + read("seeds"), "0 1\n0\n");
}

}  // namespace
}  // namespace alhena::test
