// Analyzer's options, tables and errors, on graphs whose answers can be worked out by hand.
#include <cmath>

#include "tests/analyzer/results.hpp"
#include "tests/support/files.hpp"

namespace alhena::test {
namespace {

using testing::Contains;
using testing::DoubleNear;
using testing::ElementsAre;
using testing::Pair;
using testing::Pointwise;

class OnATriangleAndAPair : public testing::Test {
 protected:
  Analyzer open(AnalyzerOptions options = {}) const { return {world(), path_, on_device(std::move(options))}; }

  Scratch scratch_;
  // In label order: =sum, a, b, c, "x,y".
  std::string path_ = scratch_.write("graph.csv", "from,to,weight\na,b,2\na,b,5\nb,c,1\nc,a,4\n\"x,y\",=sum,3\n");
};

TEST_F(OnATriangleAndAPair, ColumnsHaveTheirMeasuresTypes) {
  Analyzer analyzer = open();
  EXPECT_EQ(analyzer.vertices(), 5U);
  EXPECT_EQ(analyzer.edges(), 5U);
  EXPECT_THAT(whole<std::uint32_t>(analyzer.run("bfs", {{"source", "b"}}), "bfs"), ElementsAre(~0U, 2, 0, 1, ~0U));
  EXPECT_THAT(whole<double>(analyzer.run("sssp", {{"source", "a"}}), "sssp"), ElementsAre(INFINITY, 0, 2, 3, INFINITY));
  EXPECT_THAT(whole<std::uint32_t>(analyzer.run("kcore"), "kcore"), ElementsAre(1, 2, 2, 2, 1));
  EXPECT_EQ(analyzer.run("lcc").figure("triangles"), 1);
  const Table single = analyzer.run("pagerank", {{"precision", "single"}, {"damping", 0}});
  EXPECT_THAT(whole<float>(single, "pagerank"), testing::Each(testing::FloatEq(0.2F)));
  EXPECT_THAT([&] { single["pagerank"].as<double>(); }, fails_with<Error>(ErrorKind::argument, "another type"));
  EXPECT_THAT([&] { single["cc"]; }, fails_with<Error>(ErrorKind::argument, "no column named 'cc'"));
}

TEST_F(OnATriangleAndAPair, ATableOutlastsItsAnalyzerAndWritesLabelsAsText) {
  Table table = open().run("cc");
  EXPECT_THAT(table.labels_of(whole<VertexId>(table, "cc")), ElementsAre("=sum", "a", "a", "a", "=sum"));
  EXPECT_THAT([&] { table.append(open().run("degree")); }, fails_with<Error>(ErrorKind::argument, "one graph"));
  EXPECT_THAT([&] { table.append(table); }, fails_with<Error>(ErrorKind::argument, "already has"));

  Analyzer analyzer = open();
  table = analyzer.vertex_table();
  for (const char* name : {"cc", "degree", "strength"}) table.append(analyzer.run(name));
  table.append(analyzer.run("bfs", {{"source", "x,y"}}));
  table.write(scratch_.path("table.csv"));
  EXPECT_EQ(read_file(scratch_.path("table.csv")),
            "label,cc,degree,strength,bfs\n'=sum,'=sum,1,3,1\na,a,3,11,inf\nb,a,3,8,inf\nc,a,2,5,inf\n"
            "\"x,y\",'=sum,1,3,0\n");
}

TEST_F(OnATriangleAndAPair, PersonalizesFromAFileOrFromMemory) {
  Analyzer analyzer = open();
  const IdRange rows = analyzer.run("degree").rows();
  VertexValues<double> shares{rows, HostArray<double>(rows.size(), 0)};
  if (rows.contains(4)) shares[4] = 7;
  // The walk returns to "x,y" from the sink, so that has 1 / (1 + damping).
  const std::vector<double> expected{1.0 / 3, 0, 0, 0, 2.0 / 3};
  for (const OptionValue& given : {OptionValue(&shares), OptionValue(scratch_.write("shares.csv", "\"x,y\",1\n"))}) {
    const Table table = analyzer.run("pagerank", {{"personalize", given}, {"damping", 0.5}, {"tolerance", 1e-13}});
    EXPECT_THAT(whole<double>(table, "pagerank"), Pointwise(DoubleNear(1e-12), expected));
  }
}

TEST_F(OnATriangleAndAPair, ReadsTheFileAsItsMeasuresNeed) {
  const ReadOptions simplify{.simplify = true};
  const auto distances =
      whole<double>(open({.reading = simplify, .measures = {"sssp"}}).run("sssp", {{"source", "a"}}), "sssp");
  EXPECT_EQ(distances[2], 2);
  EXPECT_EQ(whole<double>(open({.reading = simplify, .measures = {"strength"}}).run("strength"), "strength")[2], 8);
  const auto both = [&] { open({.reading = simplify, .measures = {"sssp", "pagerank"}}); };
  EXPECT_THAT(both, fails_with(ErrorKind::argument, "lightest of parallel edges for sssp, and their sum for pagerank"));
  // Its weights were dropped, so it must not answer as if there were none.
  EXPECT_THAT([&] { open({.measures = {"bfs"}}).run("sssp"); }, fails_with(ErrorKind::argument, "is for bfs"));
}

TEST_F(OnATriangleAndAPair, RefusesWrongArgumentsAndGoesOn) {
  Analyzer analyzer = open();
  const auto expect_refusal = [&](const char* name, const MeasureOptions& options, const std::string& text) {
    EXPECT_THAT([&] { analyzer.run(name, options); }, fails_with(ErrorKind::argument, text));
  };
  expect_refusal("pagerunk", {}, "'pagerunk' is not one of the measures: bc, bfs,");
  expect_refusal("cc", {{"source", "a"}}, "cc has no option 'source'");
  expect_refusal("bfs", {{"source", "d"}}, "no vertex labelled 'd'");
  expect_refusal("bfs", {{"source", 1.5}}, "takes a label");
  expect_refusal("bc", {{"source", std::vector<std::string>()}}, "one label or more");
  expect_refusal("bc", {{"samples", 0}}, "a whole number of 1 or more");
  expect_refusal("bc", {{"seed", 3}}, "needs --samples");
  expect_refusal("cdlp", {{"iterations", -1}}, "a whole number of 0 or more");
  expect_refusal("pagerank", {{"damping", "high"}}, "a finite number");
  expect_refusal("pagerank", {{"damping", 2}}, "from 0 to 1");
  expect_refusal("pagerank", {{"tolerance", 1e-30}}, "out of reach");
  expect_refusal("pagerank", {{"precision", "half"}}, "one of double, single");
  const VertexValues<int> integers;
  expect_refusal("pagerank", {{"personalize", &integers}}, "wrong type");
  expect_refusal("openrank", {}, "needs the option 'vertices'");
  const std::vector<std::string> sources{"a", "b"};
  EXPECT_THAT(whole<double>(analyzer.run("bc", {{"source", sources}}), "bc"), ElementsAre(0, 0, 1, 1, 0));
}

TEST_F(OnATriangleAndAPair, ErrorsSayWhatKindTheyAre) {
  EXPECT_THAT([&] { Analyzer(world(), scratch_.path("absent.txt")); }, fails_with(ErrorKind::input, "absent.txt"));
  EXPECT_THAT([&] { open().run("cc").write(scratch_.path("no/folder.tsv")); }, fails_with(ErrorKind::output, "folder"));
  const std::string garbled = scratch_.write("garbled.txt", "1 2 3\n4 5 6\n7 8 nine\n");
  EXPECT_THAT([&] { Analyzer(world(), garbled); }, fails_with(ErrorKind::input, "garbled.txt"));
  const std::string negative = scratch_.write("negative.txt", "1 2 -1\n2 1 -1\n");
  for (const char* name : {"pagerank", "sssp"}) {
    EXPECT_THAT([&] { Analyzer(world(), negative, on_device()).run(name); }, fails_with(ErrorKind::input, "negative"));
  }

  const std::string saved = scratch_.path("graph.dat");
  open().save(saved);
  const std::string bytes = read_file(saved);
  EXPECT_THROW(Analyzer(world(), saved, {.measures = {"bfs"}}).save(saved), JobError);
  EXPECT_EQ(read_file(saved), bytes);
  const std::string cut = scratch_.write("cut.dat", bytes.substr(0, bytes.size() / 2));
  EXPECT_THAT([&] { Analyzer(world(), cut); }, fails_with(ErrorKind::damaged, "cut.dat"));
}

TEST_F(OnATriangleAndAPair, TellsOfProgressAndOfItsChoices) {
  std::vector<std::pair<std::string, std::uint64_t>> rounds;
  std::vector<std::pair<Notice, std::string>> notices;
  Analyzer analyzer =
      open({.progress = [&](const Progress& now) { rounds.emplace_back(now.measure, now.round.number); },
            .notice = [&](Notice kind, const std::string& line) { notices.emplace_back(kind, line); }});
  EXPECT_THAT(rounds, Contains(Pair("", 0)));
  rounds.clear();
  analyzer.run("pagerank", {{"iterations", 2}});
  analyzer.run("bfs");
  EXPECT_THAT(rounds, ElementsAre(Pair("pagerank", 1), Pair("pagerank", 2), Pair("bfs", 1)));
  EXPECT_THAT(notices, Contains(Pair(Notice::remark, "Starting from =sum, the smallest label")));
}

TEST_F(OnATriangleAndAPair, LeavesACardThatIsTooSmallUnlessItIsInsistedOn) {
  std::vector<Notice> notices;
  Analyzer analyzer(world(), path_,
                    {.gpu_memory = 1000, .notice = [&](Notice kind, const auto&) { notices.push_back(kind); }});
  EXPECT_FALSE(analyzer.card());
  EXPECT_THAT(notices, ElementsAre(Notice::warning));
  EXPECT_THAT(whole<VertexId>(analyzer.run("cc"), "cc"), ElementsAre(0, 1, 1, 1, 0));
  if (world().size() > 1) return;
  const auto insist = [&] { Analyzer(path_, {.device = DeviceWish::gpu, .gpu_memory = 1000}).run("cc"); };
  EXPECT_THAT(insist, fails_with<Error>(ErrorKind::device, "the vertex state needs"));
}

}  // namespace
}  // namespace alhena::test
