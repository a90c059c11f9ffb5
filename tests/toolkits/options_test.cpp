// What the toolkits print and write, and what each option does. Values are worked out from the definitions.
#include <fmt/format.h>

#include <regex>

#include "tests/toolkits/workspace.hpp"

namespace alhena::test {
namespace {

using testing::_;
using testing::AllOf;
using testing::EndsWith;
using testing::FieldsAre;
using testing::HasSubstr;
using testing::MatchesRegex;
using testing::Not;
using testing::StartsWith;

class Toolkits : public Workspace {
 protected:
  Toolkits() {
    write("roads", "a b 2\nb c 1234567\nb d 0.5\ne a 1\n");
    write("path", "1 2\n2 3\n3 4\n4 5\n");
  }
};

TEST_F(Toolkits, SayWhatTheyReadWhereTheyRanAndWhatLeads) {
  EXPECT_THAT(shell("sssp roads --threads 3"),
              FieldsAre(0,
                        MatchesRegex("Read roads: 5 vertices, 4 edges, directed, weights from column 3, "
                                     "sources from column 1, targets from column 2\n"
                                     "Running on [^ ]+: 1 rank with 3 CPU threads\n"
                                     "Starting from a, the smallest label\n"
                                     "Loaded in [0-9.]+ s; [0-9]+ rounds? computed in [0-9.]+ s\n"
                                     "Reached 4 of 5 vertices\n"
                                     "\n"
                                     "Top vertices by distance:\n"
                                     "    label  distance\n"
                                     " 1  c      1234569\n"
                                     " 2  d      2.5\n"
                                     " 3  b      2\n"
                                     " 4  a      0\n"),
                        ""));
  EXPECT_THAT(shell("bfs roads --threads 1 --undirected", 2).out,
              AllOf(HasSubstr("undirected, taken as unweighted, "), HasSubstr(": 2 ranks with 1 CPU thread each\n")));
  EXPECT_THAT(shell("cc roads --quiet --top 0"), FieldsAre(0, "Found 1 component\n", ""));
}

TEST_F(Toolkits, ListTheTopTenOrAsManyAsAskedWithTiesInLabelOrder) {
  std::string star;
  for (int leaf = 12; leaf > 0; --leaf) star += fmt::format("0 {}\n", leaf);
  write("star", star);
  EXPECT_THAT(shell("bfs star").out, EndsWith("\n  9  9      1\n 10  10     1\n"));
  EXPECT_THAT(shell("bfs star --top 2", 3).out, EndsWith("depth\n 1  1      1\n 2  2      1\n"));
  EXPECT_THAT(shell("bfs star --top 18446744073709551615").out, EndsWith(" 12  12     1\n 13  0      0\n"));
}

TEST_F(Toolkits, ListTheLargestGroups) {
  write("graph", "9 10\n20 30\n30 40\n20 40\n100 200\n");
  EXPECT_EQ(
      shell("cc graph --quiet --top 2", 3).out,
      "Found 3 components\nTop components by size:\n    component  vertices\n 1  20         3\n 2  9          2\n");
  EXPECT_THAT(shell("cdlp graph --top 1").out, AllOf(HasSubstr("Found 5 communities"), EndsWith(" 1  20         3\n")));
}

TEST_F(Toolkits, ListTheKindsOfABipartiteGraphApart) {
  write("graph", "% bip unweighted\n1 1\n1 2\n2 2\n");
  EXPECT_THAT(shell("bfs graph --source R1 --top 1", 2).out,
              MatchesRegex(".*Top left[^\n]*\n[^\n]*\n 1  L2 +3\n\nTop right[^\n]*\n[^\n]*\n 1  R2 +2\n"));
}

TEST_F(Toolkits, WriteEveryVertexInLabelOrderAtFullPrecision) {
  write("numbers", "9 10 0.1\n10 100 0.2\n-3 9 1\n");
  const std::string rows = "-3\tinf\n9\t0\n10\t0.1\n100\t0.30000000000000004\n";
  EXPECT_THAT(shell("sssp numbers --source 9 --output -", 2), FieldsAre(0, rows, HasSubstr("Top vertices")));
  EXPECT_THAT(shell("sssp numbers --source 9 --output /dev/stdout --quiet"), FieldsAre(0, rows, ""));
  EXPECT_THAT(shell("sssp numbers --source 9 --output out"), FieldsAre(0, HasSubstr("Top vertices"), ""));
  EXPECT_EQ(read("out"), rows);

  write("words", "7 007\n10 9\n");
  EXPECT_EQ(shell("bfs words --source 7 --output -").out, "007\t1\n10\tinf\n7\t0\n9\tinf\n");
  EXPECT_EQ(shell("cc words --output -").out, "007\t007\n10\t10\n7\t007\n9\t10\n");
}

TEST_F(Toolkits, KeepLabelsAsTextInASpreadsheetAndOnATerminal) {
  write("odd.csv", "source,target\n=1+1,\"Doe, \"\"J\"\"\"\nZoë,東京\n\"a\033[2J\",\"b\xc2\x9b\"\n");
  ASSERT_EQ(shell("cc odd.csv --output out.csv", 2).status, 0);
  EXPECT_EQ(read("out.csv"),
            "label,component\n'=1+1,'=1+1\n\"Doe, \"\"J\"\"\",'=1+1\nZoë,Zoë\na\033[2J,a\033[2J\nb\xc2\x9b,a\033[2J\n"
            "東京,Zoë\n");
  EXPECT_THAT(shell("kcore odd.csv").out, EndsWith(" 1  =1+1      1\n"
                                                   " 2  Doe, \"J\"  1\n"
                                                   " 3  Zoë       1\n"
                                                   " 4  a\\x1b[2J  1\n"
                                                   " 5  b\\x9b     1\n"
                                                   " 6  東京      1\n"));
  write("long", std::string(70, 'x') + " caf\xe9\n");
  EXPECT_THAT(shell("kcore long").out, EndsWith(" 1  caf\xe9   1\n 2  " + std::string(70, 'x') + "  1\n"));
  EXPECT_EQ(shell("bc odd.csv --source 'Doe, \"J\"'").status, 0);
}

TEST_F(Toolkits, WriteStatsForEachRepeatAndRank) {
  ASSERT_EQ(
      shell("pagerank path --undirected --iterations 7 --repeat 3 --threads 2 --device cpu --stats out", 2).status, 0);
  const std::string rank = R"re(\{"host":"[^"]+","device":"cpu","threads":2,"vertices":([1-4]),"edges":[1-7],)re"
                           R"re("bytes_sent":[1-9]\d*,"peak_rss_bytes":[1-9]\d{6,},)re"
                           R"re("paths":\{"push":0,"pull":0,[^}]*"fused_slots":21,"fused_signals":0\}\})re";
  const std::regex stats(R"re(\{"vertices":5,"edges":4,"input":\{[^}]*\},"iterations":7,"load_seconds":[\d.]+,)re"
                         R"re("compute_seconds":\[[\d.]+,[\d.]+,[\d.]+\],"ranks":\[)re" +
                         rank + "," + rank + R"re(\]\})re");
  const std::string json = std::regex_replace(read("out"), std::regex("\\s"), "");
  std::smatch owned;
  ASSERT_TRUE(std::regex_match(json, owned, stats)) << json;
  EXPECT_EQ(std::stoi(owned[1]) + std::stoi(owned[2]), 5);
}

TEST_F(Toolkits, AccountForEveryRowAndColumnInWordsAndInStats) {
  write("moves", "year,from,to,weight\n2023,a,b,4\n# gone\n,,,\n% too\n2024,b,c,1\n");
  EXPECT_THAT(shell("sssp moves --stats out").out,
              StartsWith("Read moves: 3 vertices, 2 edges, directed, weights from column 'weight', sources from column "
                         "'from', targets from column 'to'; column 'year' not used; passed over 2 rows starting with # "
                         "or %, 1 row with only empty fields\n"));
  EXPECT_THAT(std::regex_replace(read("out"), std::regex("\\s"), ""),
              HasSubstr(R"("input":{"source_column":"from","target_column":"to","weight_column":"weight",)"
                        R"("unused_columns":["year"],"passed_over":[{"reason":"startingwith#or%","rows":2},)"
                        R"({"reason":"withonlyemptyfields","rows":1}],"rows_passed_over":3})"));
}

TEST_F(Toolkits, FollowTheirDefinitionsUnderEachOption) {
  write("multi", "a b 1\na b 2\na c 1\na a 4\n");
  write("symmetric", "# Undirected\n1 2\n2 3\n");
  write("loops", "1 1\n1 1\n2 2\n");
  write("triangle", "1 2\n1 2\n2 1\n2 3\n3 1\n3 3\n3 4\n");
  write("zero", "a b 0\nb a 1\n");
  write("votes", "1 3\n2 3\n3 2\n");
  write("seeds", "a 3\nc\n");
  write("names", "1,e\n2,d\n3,c\n4,b\n5,a\n");
  write("ring", "1 2\n2 3\n3 4\n4 1\n");
  write("islands", "a c\nc a\nb d\nd b\n");
  const std::string step = "pagerank --iterations 1 --damping 1 ";
  const std::pair<std::string, std::string> cases[] = {
      // The ranks of the sinks b and c, 2/3 in all, are spread evenly.
      {step + "multi", fmt::format("a {}  b {}  c {}", 28. / 72, 25. / 72, 19. / 72)},
      {step + "multi --unweighted", fmt::format("a {}  b {}  c {}", 11. / 36, 14. / 36, 11. / 36)},
      {step + "multi --simplify", fmt::format("a {}  b {}  c {}", 8. / 36, 17. / 36, 11. / 36)},
      {step + "multi --undirected", fmt::format("a {}  b {}  c {}", 20. / 24, 3. / 24, 1. / 24)},
      {step + "multi --personalize seeds", fmt::format("a {}  b {}  c {}", 16. / 24, 3. / 24, 5. / 24)},
      {step + "zero", "a 0.75  b 0.25"},
      {"pagerank multi --damping 0 --personalize seeds", "a 0.75  b 0  c 0.25"},
      {"pagerank islands --personalize seeds --damping 0.5 --tolerance 1e-14",
       fmt::format("a {}  b 0  c {}  d 0", 7. / 12, 5. / 12)},
      {"pagerank zero --iterations 0", "a 0.5  b 0.5"},
      {"pagerank zero --tolerance 1e-14 --repeat 2", fmt::format("a {}  b {}", 37. / 57, 20. / 57)},
      {"pagerank loops", "1 0.5  2 0.5"},
      {"bfs symmetric --source 3", "1 2  2 1  3 0"},
      {"bfs symmetric --source 3 --directed", "1 inf  2 inf  3 0"},
      {"bc symmetric --undirected", "1 0  2 1  3 0"},
      {"bfs path --labels names --source c", "a 2  b 1  c 0  d inf  e inf"},
      {"sssp roads --unweighted", "a 0  b 1  c 2  d 2  e inf"},
      {"sssp path --source 4", "1 inf  2 inf  3 inf  4 0  5 1"},
      {"bc path", "1 0  2 3  3 4  4 3  5 0"},
      {"bc path --undirected", "1 0  2 3  3 4  4 3  5 0"},
      {"bc path --undirected --source 1,3", "1 0  2 4  3 2  4 2  5 0"},
      {"bc path --samples 99", "1 0  2 3  3 4  4 3  5 0"},
      {"bc ring --undirected", "1 0.5  2 0.5  3 0.5  4 0.5"},
      {"cdlp votes --iterations 1", "1 3  2 3  3 2"},
      {"cdlp votes --iterations 0", "1 1  2 2  3 3"},
      {"lcc triangle", fmt::format("1 0.5  2 0.5  3 {}  4 0", 1. / 3)},
      {"lcc triangle --undirected", fmt::format("1 1  2 1  3 {}  4 0", 1. / 3)},
      {"kcore triangle --directed", "1 2  2 2  3 2  4 1"},
      {"cc loops", "1 1  2 2"},
      {"lcc loops", "1 0  2 0"},
      {"kcore loops", "1 0  2 0"},
  };
  for (const auto& [line, values] : cases) expect_values(line, values, 1e-12);
  expect_values(cases[4].first, cases[4].second, 1e-12, 3);
}

// On a ring every source gives the same total, and a single one stands for the 20 that can lead through a vertex.
TEST_F(Toolkits, ScaleSampledBetweennessAndRepeatItForOneSeed) {
  std::string ring;
  for (int i = 0; i < 21; ++i) ring += fmt::format("{} {}\n", i, (i + 1) % 21);
  write("ring", ring);
  for (const auto& [direction, each] : {std::pair{"--directed", 190}, {"--undirected", 45}}) {
    double total = 0;
    const std::string scores = shell(std::string("bc ring --samples 1 --output - ") + direction).out;
    for (const auto& row : parse_rows(scores)) total += row.second;
    EXPECT_NEAR(total, 20 * each, 1e-9);
  }
  const std::string line = "bc ring --samples 4 --output - ";
  const std::string seeded = shell(line + "--seed 5").out;
  EXPECT_EQ(shell(line + "--seed 5", 2).out, seeded);
  EXPECT_NE(shell(line + "--seed 6").out, seeded);
}

TEST_F(Toolkits, StopPageRankAtTheToleranceAndInThePrecisionGiven) {
  // From (1/2, 1/2), round k changes the ranks of 0>1 by 0.425^k in all.
  write("edge", "0 1\n");
  EXPECT_THAT(shell("pagerank edge").out, HasSubstr(" 17 rounds"));
  EXPECT_THAT(shell("pagerank edge --tolerance 0.01").out, HasSubstr(" 6 rounds"));
  const std::string thirds = "pagerank thirds --iterations 0 --output - --precision ";
  write("thirds", "0 1\n1 2\n");
  EXPECT_THAT(shell(thirds + "single").out, StartsWith("0\t0.33333334\n"));
  EXPECT_THAT(shell(thirds + "double").out, StartsWith("0\t0.3333333333333333\n"));
}

TEST_F(Toolkits, ExitWithOneForAFailedRunAndTwoForAWrongCommandLine) {
  write("star", "0 1\n0 2\n0 3\n");  // rank swings to the middle and back, and rounding never lets it rest
  write("strangers", "1\n77\n");
  write("cases", "émile/zola émile\nÉmile a/Zola\n");
  const std::tuple<std::string, int, std::string> cases[] = {
      {"pagerank path --tolerance 1e-30", 1, "out of reach"},
      {"pagerank path --tolerance 1e-12 --precision single", 1, "out of reach"},
      {"pagerank star --undirected --damping 0.999 --tolerance 1e-9 --precision single", 1, "rounding still keeps"},
      {"pagerank path --personalize strangers", 1, "line 2"},
      {"pagerank path --personalize absent", 1, "absent: No such file"},
      {"bfs path --source 01", 1, "path has no vertex labelled '01'. Give one of its labels, such as '1'"},
      {"bfs cases --source ÉMILE", 1, "labelled 'ÉMILE'. Did you mean 'Émile' or 'émile'?"},
      {"bfs cases --source ZOLA", 1, "labelled 'ZOLA'. Did you mean 'a/Zola' or 'émile/zola'?"},
      {"pagerank path star strangers", 2, "'star' is a second. To run it on each: batch pagerank GRAPH..."},
      {"kcore path star", 2, "batch kcore"},
      {"bc path --source 1,9", 1, "no vertex labelled '9'"},
      {"cc", 2, "GRAPH is missing"},
      {"cc path --source 1", 2, "--source"},
      {"cc path --directed --undirected", 2, "not both"},
      {"cc path --output - --stats -", 2, "the same place"},
      {"cc path --repeat 0", 2, "--repeat"},
      {"cc path --shares 1,2", 2, "2 shares for 1 rank"},
      {"pagerank path --damping 1.5", 2, "from 0 to 1"},
      {"pagerank path --damping 1", 2, "may never converge"},
      {"pagerank path --tolerance 0", 2, "above 0"},
      {"pagerank path --tolerance 1e-3 --iterations 2", 2, "not both"},
      {"pagerank path --precision half", 2, "double, single"},
      {"bc path --source 1 --samples 2", 2, "not both"},
      {"bc path --samples 0", 2, "--samples"},
      {"bc path --seed 1", 2, "needs --samples"},
  };
  for (const auto& [line, status, message] : cases) {
    EXPECT_THAT(shell(line), FieldsAre(status, Not(HasSubstr("Top")), HasSubstr(message))) << line;
  }
}

TEST_F(Toolkits, GiveHelpWithAnExampleAndAVersion) {
  for (const std::string name : {"pagerank", "bfs", "sssp", "cc", "bc", "cdlp", "lcc", "kcore"}) {
    EXPECT_THAT(
        shell(name + " --help"),
        FieldsAre(0, MatchesRegex(fmt::format("Usage: {0} GRAPH.*--output.*Example:.*toolkits/{0} .*", name)), ""));
    EXPECT_EQ(shell(name + " --help | grep -q checkpoint").status == 0,
              name == "pagerank" || name == "bc" || name == "cdlp");
    EXPECT_THAT(shell(name + " --version"), FieldsAre(0, MatchesRegex(name + " .Alhena. [0-9.]+\n"), ""));
  }
}

// The run would never end, so it is stopped once it has had time to draw.
TEST_F(Toolkits, DrawProgressOnlyOnATerminal) {
  const std::string line = "pagerank path --iterations 999999999999999";
  EXPECT_THAT(shell("script -qc 'timeout 3 " + line + "' /dev/null").out,
              AllOf(HasSubstr("]   0% computing"), HasSubstr(" days left\r\033[K[")));
  EXPECT_THAT(shell("timeout 1 " + line), FieldsAre(124, _, ""));
}

}  // namespace
}  // namespace alhena::test
