// --report, as a file. page_test.py opens it in a browser.

#include "tests/report/months.hpp"

namespace alhena::test {
namespace {

using testing::HasSubstr;
using Lines = std::vector<std::string>;

class Report : public MonthsTest {
 protected:
  void report(const std::string& command, int ranks = 1) const {
    const Outcome outcome = shell(command + " --report page.html", ranks);
    ASSERT_EQ(outcome.status, 0) << command << outcome.err;
  }
};

TEST_F(Report, EveryToolkitWritesEveryPart) {
  write("graph.txt", "a b\nb c\nc a\nc d\nx y\n");
  for (const std::string toolkit : {"bc", "bfs", "cc", "cdlp", "kcore", "lcc", "pagerank", "sssp"}) {
    report(toolkit + " graph.txt");
    const std::string page = read("page.html");
    for (const char* part : {" in graph.txt</h1>", R"(["a",0,2,)", "<h2>Distribution", R"("links":[[)",
                             "<h2>Convergence", ": computing ", "</html>"}) {
      EXPECT_THAT(page, HasSubstr(part)) << toolkit;
    }
    EXPECT_THAT(page, testing::Not(testing::ContainsRegex("[^a-z]nan[^a-z]|[^a-z ]inf[^a-z]"))) << toolkit;
  }
}

TEST_F(Report, GroupsAreCountedBySize) {
  write("graph.txt", "a b\nb c\nc d\nx y\np q\n");
  report("cc graph.txt", 2);
  for (const char* part : {"Found 3 components", "components at 2: 2<", "components at 4: 1<"}) {
    EXPECT_THAT(read("page.html"), HasSubstr(part));
  }
}

TEST_F(Report, ExtremeValuesAndEmptyGraphsStillPlot) {
  for (const auto& [graph, part] : std::vector<std::pair<std::string, std::string>>{
           {"a b 1e-300\na c 1e300\n", "vertices at 0 to under 5e+298: 2<"},
           {"a b -1e300\na c 1e300\n", "3 values from -1e+300 to 1e+300"},
           {"a b 0\na c 0\n", "vertices at 0: 3<"},
           {"a b 1\na c 3\na d 1000\n", "vertices at 0 to under 50: 3<"}}) {
    write("graph.txt", graph);
    report("sssp graph.txt");
    EXPECT_THAT(read("page.html"), testing::AllOf(HasSubstr(part), testing::Not(testing::ContainsRegex("[^a-z]nan"))))
        << graph;
  }
  write("graph.txt", "# No edges\n");
  report("pagerank graph.txt");
  EXPECT_THAT(read("page.html"), HasSubstr("There is no value to show"));
}

TEST_F(Report, ABadPathIsRefusedFirstAndAFailedRunLeavesTheOldPage) {
  write("graph.txt", "a b -1\n");
  write("page.html", "old");
  const Lines before = files();
  for (const auto& [options, message] : std::vector<std::pair<std::string, std::string>>{
           {"--report absent/page.html", "absent/page.html"},
           {"--report graph.txt", "would be overwritten"},
           {"--report page.html --output ./page.html", "Choose another name"}}) {
    const Outcome outcome = shell("pagerank graph.txt " + options);
    EXPECT_EQ(outcome.status, 1);
    EXPECT_EQ(outcome.out, "");
    EXPECT_THAT(outcome.err, HasSubstr(message));
  }
  EXPECT_THAT(shell("pagerank graph.txt --report page.html").err, HasSubstr("negative weights"));
  EXPECT_EQ(read("page.html"), "old");
  EXPECT_EQ(files(), before);
}

}  // namespace
}  // namespace alhena::test
