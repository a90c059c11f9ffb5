// --report, as a browser shows it.

#include <cstdlib>

#include "tests/report/months.hpp"

namespace alhena::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Lines = std::vector<std::string>;

// What the tests' scripts may use. Each call of `say` gives a line.
constexpr std::string_view kPrelude = R"(
const lines = [], say = (...parts) => lines.push(parts.flat().join("|"));
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const texts = (selector, within) => all(selector, within).map(element => element.textContent);
const section = title => all("section").find(each => each.querySelector("h2").textContent.startsWith(title));
const column = (number, within) =>
  all("tbody tr", within).filter(row => row.offsetHeight > 0).map(row => row.cells[number].textContent);
const sortBy = number => all("th button")[number].click();
const search = text => Object.assign(all("input")[0], { value: text }).dispatchEvent(new Event("input"));
const links = () => all(".link").map(link => link.dataset.ends.split(" ").map(end => texts(".vertex .name")[end]));
)";

class Report : public MonthsTest {
 protected:
  void report(const std::string& command, int ranks = 1) const {
    const Outcome outcome = shell(command + " --report page.html", ranks);
    ASSERT_EQ(outcome.status, 0) << command << outcome.err;
  }
};

class Browser : public Report {
 protected:
  void SetUp() override {
    if (shell("command -v chromium").status == 0) return;
    ASSERT_EQ(std::getenv("CI"), nullptr) << "CI needs chromium";
    GTEST_SKIP() << "chromium is not installed";
  }

  // Opens a copy of page.html that ends with the script, in a browser that can resolve no host.
  Lines inspect(std::string_view script) const {
    write("copy.html", read("page.html") + fmt::format(R"(<script>{{ {}
      try {{ {} }} catch (error) {{ say(error); }}
      document.documentElement.textContent = "@" + encodeURIComponent(lines.join("\n")) + "@"; }}</script>)",
                                                       kPrelude, script));
    const Outcome outcome = shell(
        "HOME=$PWD chromium --headless --no-sandbox --disable-gpu --disable-background-networking "
        "--disable-component-update --no-first-run --no-proxy-server --host-resolver-rules='MAP * ~NOTFOUND' "
        "--user-data-dir=profile --window-size=1200,900 --dump-dom \"file://$PWD/copy.html\"");
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    Lines lines(1);
    for (std::size_t at = outcome.out.find('@') + 1; at > 0 && outcome.out.at(at) != '@'; ++at) {
      char character = outcome.out[at];
      if (character == '%') character = static_cast<char>(std::stoi(outcome.out.substr((at += 2) - 1, 2), nullptr, 16));
      character == '\n' ? void(lines.emplace_back()) : lines.back().push_back(character);
    }
    return lines;
  }
};

TEST_F(Browser, TheTableSortsAndSearchesAndThePlotsShowTheRun) {
  write("roads.txt", "home v9 9\nhome v10 100\nv9 Apple 1\nApple banana 10.5\nv9 Apple 3\nv9 v9 1\nisland home 1\n");
  report("sssp roads.txt --source home --top 1", 3);
  EXPECT_THAT(
      inspect(R"(
      say(column(1)); say(column(2)); say(column(3));
      sortBy(2); say(column(2));
      sortBy(2); say(column(2));
      sortBy(1); say(column(1));
      search("A"); say(column(1), texts("output"));
      search(".*"); say(column(1), texts("output"));
      search(""); say(column(1).length);
      say(links().map(ends => ends.join(">")).sort());
      const banana = all(".vertex").find(vertex => vertex.textContent.includes("banana"));
      banana.dispatchEvent(new Event("pointerover", { bubbles: true }));
      say(texts(".near .name").sort());
      say(texts("p", section("Distribution")), texts("rect title", section("Distribution")));
      say(texts("rect title", section("Where")).slice(3).map(tip => tip.replace(/,.*: (\w+) .*/, " $1")));
      say(all("rect", section("Where")).slice(3).every(part => part.width.baseVal.value >= 0));)"),
      ElementsAre("v10|banana|Apple|v9|home", "100|20.5|10|9|0", "1|1|3|5|3",        //
                  "0|9|10|20.5|100", "100|20.5|10|9|0", "Apple|banana|home|v9|v10",  //
                  "Apple|banana|2 of 5", "0 of 5", "5",                              //
                  "Apple>banana|home>v10|home>v9|v9>Apple", "Apple|banana",
                  "5 values from 0 to 100, with a mean of 27.9. Not shown: 1 at inf.|vertices at 0 to under 5: 1|"
                  "vertices at 5 to under 10: 1|vertices at 10 to under 15: 1|vertices at 20 to under 25: 1|"
                  "vertices at 100 or more: 1",
                  "rank 0 loading|rank 0 computing|rank 0 waiting|rank 1 loading|rank 1 computing|rank 1 waiting|"
                  "rank 2 loading|rank 2 computing|rank 2 waiting",
                  "true"));
}

TEST_F(Browser, LabelsAreTextWhateverTheyHold) {
  // As written, and as shown if that differs. They are in label order, and tie.
  const std::vector<std::pair<std::string, std::string>> labels{{"\"><img src=x onerror=window.ran=1>", ""},
                                                                {"&lt;b&gt;  {0} $&", ""},
                                                                {"' onpointerover='window.ran=1", ""},
                                                                {"<!--", ""},
                                                                {"</script><script>window.ran=1</script>", ""},
                                                                {"</title></svg><b>", ""},
                                                                {"a\x1b[0m", "a\\x1b[0m"},
                                                                {"b\xff\xe2\x82<i>", "b\\xff\\xe2\\x82<i>"},
                                                                {"c\xed\xa0\x80\xc0\xbc", "c\\xed\\xa0\\x80\\xc0\\xbc"},
                                                                {"dé日本語🙂", ""}};
  std::string graph = "source,target\n";
  Lines shown;
  const auto quoted = [&](std::size_t i) {
    const std::string& label = labels[i % labels.size()].first;
    return fmt::format("\"{}{}\"", label.starts_with('"') ? "\"" : "", label);
  };
  for (std::size_t i = 0; i < labels.size(); ++i) {
    graph += quoted(i) + ',' + quoted(i + 1) + '\n';
    shown.push_back(labels[i].second.empty() ? labels[i].first : labels[i].second);
  }
  write("<img src=y>.csv", graph);
  report("kcore '<img src=y>.csv'");
  EXPECT_THAT(inspect(R"js(
      say(column(1));
      say(texts(".vertex title").map(tip => tip.replace(/: core.*/, "")));
      search("<\/SCRIPT>"); say(column(0));
      say(document.title, window.ran ?? "nothing ran", all("img, b, i, [onpointerover], [src], [href]").length,
          document.scripts.length, performance.getEntriesByType("resource").length);)js"),
              ElementsAre(fmt::to_string(fmt::join(shown, "|")), fmt::to_string(fmt::join(shown, "|")), "5",
                          "kcore of <img src=y>.csv|nothing ran|0|2|0"));
}

TEST_F(Browser, ADenseGraphsLabelsStayApartAndInView) {
  std::string graph;
  for (int a = 0; a < 70; ++a) {
    for (int b = 0; b < a; ++b)
      graph += fmt::format("{1}/{0} {2}/{0} {3}\n", std::string(60, 'n'), a, b, 1 + a * b % 7);
  }
  write("clique.txt", graph);
  report("pagerank clique.txt --undirected --iterations 2000");
  EXPECT_THAT(inspect(R"(
      const boxes = all(".vertex text").map(text => text.getBoundingClientRect());
      const frame = all("svg.network")[0].getBoundingClientRect();
      const overlap = (a, b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
      say(all(".vertex").length, all(".link").length, boxes.some(a => boxes.some(b => overlap(a, b))),
          boxes.every(box => box.left >= frame.left && box.right <= frame.right));
      const bold = all(".link").filter(link => link.getAttribute("opacity") > 0.3);
      say(bold.length <= 48, new Set(bold.flatMap(link => link.dataset.ends.split(" "))).size);
      const points = [...all("polyline", section("Convergence"))[0].points];
      say(points.length > 250 && points.length <= 501, points.at(-1).y > points[0].y);
      say(texts("p", section("Convergence"))[0].split(", with")[0]);)"),
              ElementsAre("48|1128|false|true", "true|48", "true|true", "Ended after 2,000 rounds"));
}

TEST_F(Browser, OpenRankShowsTwoKindsAndTheirLeadersThroughRenames) {
  const std::string pull = "PullRequestEvent,opened";
  make_months({{"2020-01", "ann", "a/x", pull, 1, 1},
               {"2020-01", "<gone>", "a/x", pull, 2, 1},
               {"2020-02", "bob", "b/y", pull, 3, 2},
               {"2020-03", "anna", "a/z", pull, 1, 1},
               {"2020-03", "anna", "a/z", pull, 1, 1},
               {"2020-03", "bob", "b/y", pull, 3, 2}});
  report("openrank months/*.dat", 2);
  EXPECT_THAT(inspect(R"(
      const dots = title => texts("circle title", section(title));
      say(column(1, section("Top developers")), column(1, section("Top repositories")));
      say(links().map(ends => ends.sort().join("-")).sort());
      say(dots("Leading developers").map(tip => tip.split(":")[0]));
      say(dots("Leading repositories").map(tip => tip.split(":")[0]));
      say(dots("Leading developers")[1].split(": ")[1] === column(2, section("Top developers"))[0]);)"),
              ElementsAre("anna|bob|a/z|b/y", "a/z-anna|b/y-bob",
                          "anna, 2020-01|anna, 2020-03|bob, 2020-02|bob, 2020-03|<gone>, 2020-01",
                          "a/z, 2020-01|a/z, 2020-03|b/y, 2020-02|b/y, 2020-03", "true"));
}

TEST_F(Report, EveryToolkitWritesEveryPart) {
  write("graph.txt", "a b\nb c\nc a\nc d\nx y\n");
  for (const std::string toolkit : {"bc", "bfs", "cc", "cdlp", "kcore", "lcc", "pagerank", "sssp"}) {
    report(toolkit + " graph.txt");
    const std::string page = read("page.html");
    for (const std::string& part : Lines{"<h1>" + toolkit + " of graph.txt", "<bdi>a</bdi>", "<h2>Distribution",
                                         "class=\"link ", "<h2>Convergence", ": computing ", "</html>"}) {
      EXPECT_THAT(page, HasSubstr(part)) << toolkit;
    }
    EXPECT_THAT(page, testing::Not(testing::ContainsRegex("[^a-z](nan|inf)[\" ,%]"))) << toolkit;
  }
}

TEST_F(Report, GroupsAreRankedAndCountedBySize) {
  write("graph.txt", "a b\nb c\nc d\nx y\np q\n");
  report("cc graph.txt", 2);
  for (const char* part : {"Found 3 components", "<bdi>a</bdi></td><td data-number=\"4\"", "components at 2: 2<",
                           "components at 4: 1<", "c: 2 edges, in component a"}) {
    EXPECT_THAT(read("page.html"), HasSubstr(part));
  }
}

TEST_F(Report, ExtremeValuesAndEmptyGraphsStillPlot) {
  for (const auto& [graph, part] :
       std::vector<std::pair<std::string, std::string>>{{"a b 1e-300\na c 1e300\n", "vertices at 0: 1<"},
                                                        {"a b -1e300\na c 1e300\n", "3 values from -1e+300 to 1e+300"},
                                                        {"a b 0\na c 0\n", "vertices at 0: 3<"},
                                                        {"a b 1\na c 3\na d 1000\n", "vertices at 2 to under 4: 1<"}}) {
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
