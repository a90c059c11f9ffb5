// What preprocess/github says of a graph: its record, --explain, the machines, and warnings.

#include "tests/preprocess/events/github_run.hpp"

namespace alhena::test {
namespace {

class Explanations : public GitHubTest {
 protected:
  // Strengths: ann has 3 in o/x and 6 in o/y; bob 1 in each of three; cy 2 in o/x alone.
  std::string log_ =
      scratch_.write("log.csv",
                     "type,actor,repo,count\nPushEvent,ann,o/x,9\nPushEvent,ann,o/y,36\n"
                     "PushEvent,bob,o/x,1\nPushEvent,bob,o/y,1\nPushEvent,bob,o/z,1\nPushEvent,cy,o/x,4\n");

  // With each run of spaces as one.
  std::string explain(Command words, int ranks = 1) {
    words.insert(words.begin(), {program("preprocess/github"), log_, "--quiet", "--explain"});
    const Outcome outcome = run(words, ranks);
    std::string text = outcome.status == 0 ? outcome.out : outcome.err;
    text.erase(std::unique(text.begin(), text.end(), [](char a, char b) { return a == ' ' && b == ' '; }), text.end());
    return text;
  }

  static std::string facts_of(const GitHubRun& result) {
    const Provenance provenance = detail::open_graph({}, result.path)->info().provenance;
    EXPECT_TRUE(provenance.weights_are_strengths);
    std::string text;
    for (const auto& [name, value] : provenance.facts) text += fmt::format("{}: {}\n", name, value);
    return text;
  }
};

TEST_F(Explanations, TheRelaysOfAVertexOrALinkAddUpToItsWeight) {
  for (const int ranks : {1, 3}) {
    EXPECT_EQ(explain({"O/X"}, ranks),
              "o/x has 3 developers, and its links weigh 3 in all\n developer points repositories weight share\n"
              " ann 9 2 2.0000 66.7%\n bob 1 3 1.0000 33.3%\n cy 4 1 0.0000 0.0%\n");
  }
  EXPECT_EQ(explain({"o/y,o/x", "--max-degree", "2"}),
            "o/y and o/x share 2 developers, for a link of weight 2\n"
            " developer points with o/y points with o/x repositories weight share\n"
            " ann 36 9 2 2.0000 100.0%\n bob 1 1 3 0.0000 0.0% above --max-degree\n");
  for (const auto& [words, text] : std::vector<std::pair<Command, std::string>>{
           {{"o/x,o/y"}, "weight 2.5\n"},
           {{"o/x,o/y", "--link", "newman"}, "weight 1.5\n"},
           {{"o/x,o/y", "--link", "jaccard"}, "weight 0.6667\n"},
           {{"ann,cy", "--graph", "developers"}, "share 1 repository, for a link of weight 1.2\n"},
           {{"ann"}, "ann has ties with 2 repositories\n repository points\n o/y 36\n o/x 9\n"},
           {{"o/y", "--graph", "bipartite"}, " developer points\n ann 36\n bob 1\n"},
           {{"o/y,ann"}, "between o/y and ann: 36\n"},
           {{"ann,bob"}, "Explain them with --graph developers"},
           {{"y"}, "named 'y' has a kept event. These have similar names: o/y, cy"},
           {{"a,b,c"}, "is not one name or two"}}) {
    EXPECT_THAT(explain(words), testing::HasSubstr(text));
  }
}

TEST_F(Explanations, TheMachinesLinesServeAsAnExclusionFile) {
  std::vector<Line> lines;
  const auto add = [&](const std::string& login, int repositories, const Names& types) {
    for (int i = 0; i < repositories; ++i) lines.push_back({login, fmt::format("o/{}", i), types[i % types.size()]});
  };
  add("hasty", 12, {"PushEvent", "IssuesEvent"});
  add("person", 8, {"PushEvent", "IssuesEvent"});
  add("droning", 5, {"IssueCommentEvent"});
  add("light-bot", 2, {"PushEvent"});
  const std::string log = scratch_.write("log.json", log_of(lines));
  // They have 66, 28, 10 and 1 of the 105 pairs.
  const std::string out = github({log, "--explain", "o/0"}, 2).out;
  EXPECT_THAT(out, testing::ContainsRegex("\n  person[^a-z]*\n  droning[^a-z]*like a machine: 5 events in 5 "));
  EXPECT_THAT(out, testing::HasSubstr("2 accounts that behave like machines carry 72.4% of the link weight"));
  const std::size_t start = out.find('\n', out.find("Machines:"));
  const std::string list = out.substr(start, out.find("Records:") - start);
  EXPECT_EQ(list,
            "\n          hasty    # 62.9%: 12 events in 12 repositories within 1 hour"
            "\n          droning  #  9.5%: 5 events in 5 repositories, all of one type\n");
  const GitHubRun rest = github({log, "--exclude", scratch_.write("list", list)});
  EXPECT_EQ(rest.stats.at("excluded"), 17);
  EXPECT_THAT(rest.out, testing::HasSubstr("light-bot  #  3.4%"));
  // Of the 24 pairs of developers in a repository, droning is in 12.
  EXPECT_THAT(github({log, "--graph", "developers"}, 2).out, testing::HasSubstr("droning    # 50.0%: 5 events in 5 "));
}

TEST_F(Explanations, WithNoTimesAndOneTypeAMachineIsKnownByItsReach) {
  std::string csv = "type,actor,repo\n";
  for (int i = 0; i < 199; ++i) csv += fmt::format("PushEvent,{},o/{}\n", i < 100 ? "wide" : "narrower", i);
  // 4,950 of the 9,801 pairs.
  EXPECT_THAT(github({scratch_.write("wide.csv", csv)}).out,
              testing::HasSubstr("file:\n          wide  # 50.5%: 100 events in 100 repositories\nRecords"));
}

// The expected values are those of a separate program, with igraph.
TEST_F(Explanations, TheReadmesRankingOfARealHourRestsOnNoMachine) {
  SKIP_WITHOUT_DATA();
  const std::string hour = data_path("github/hours/2015-01-01-1.json.gz");
  const std::string summary = scratch_.write("summary", github({hour}).out);
  const std::string machines = run({"grep", " # ", summary}).out;
  EXPECT_THAT(machines, testing::HasSubstr(" coveralls "));
  const GitHubRun rest = github({hour, "--exclude", scratch_.write("machines.txt", machines)});
  EXPECT_THAT(rest.stats, testing::IsSupersetOf(Counts{{"vertices", 3080}, {"edges", 545}}));
  EXPECT_THAT(run({program("toolkits/pagerank"), rest.path, "--top", "2"}).out,
              testing::ContainsRegex("1  cachethq/Cachet +0.0019358.\n 2  KSP-CKAN/CKAN-GUI +0.0017506"));
}

TEST_F(Explanations, TheRecordHoldsTheEventsAndOptionsButNoPath) {
  const std::string log = scratch_.write("log.json", log_of({{"ann", "a/x", "PushEvent", "2020-01-01T00:10:00Z"},
                                                             {"bob", "a/x", "WatchEvent", "2020-01-01T01:00:00Z"},
                                                             {"ann", "a/y", "PushEvent", "2020-01-01T03:00:05Z"},
                                                             {"my-ci", "a/y", "PushEvent", "2020-01-01T09:00:00Z"}}));
  const std::string score = scratch_.write("score", "PushEvent 0.50\nIssuesEvent.opend 2\nWatch 0\n");
  const std::string list = scratch_.write("list", "*-CI,,\n@ann\n,,\nmy-*\n");
  const GitHubRun result = github({log, "--score", score, "--exclude", list, "--link", "newman", "--keep-top", "7"}, 2);
  EXPECT_EQ(facts_of(result),
            "graph: GitHub repositories, linked by shared developers\nevents: 2\n"
            "time span: 2020-01-01 00:10:00 to 2020-01-01 03:00:05 UTC\ngaps: 1 missing hour: 2020-01-01 02:00\n"
            "score: issues.opend 2, push 0.5, watch 0\nlink: newman, which favours small groups\n"
            "max degree: 200\nkeep top: 7\n"
            "bots: logins that end in [bot] are left out\nexcluded: *-ci, my-*\n");
  EXPECT_EQ(result.err,
            fmt::format("github: warning: {}, line 2: IssuesEvent.opend matches no record\n"
                        "github: warning: {}: 1 line matches no login or repository in these events: @ann (line 2)\n",
                        score, list));
}

// Hours 2 to 5 have lost most events. Hour 8 is merely where the log ends.
TEST_F(Explanations, ThinHoursAndChoresAreShown) {
  std::string csv = "type,action,actor,repo,created_at,count\nIssuesEvent,labeled,ann,a/x,2025-10-01 08:02:00,20\n";
  for (int hour = 0; hour < 8; ++hour) {
    csv += fmt::format("PushEvent,,ann,a/x,2025-10-01 0{}:00:00,{}\n", hour, hour >= 2 && hour <= 5 ? 20 : 225);
  }
  const std::string log = scratch_.write("log.csv", csv);
  const GitHubRun result = github({log}, 2);
  const std::string thin = "4 hours with under a fifth of the usual events: 2025-10-01 02:00 to 2025-10-01 06:00";
  EXPECT_THAT(result.err, testing::HasSubstr(thin + ". "));
  EXPECT_THAT(facts_of(result), testing::HasSubstr(thin + '\n'));
  EXPECT_THAT(result.out, testing::HasSubstr("earn as much as a push: IssuesEvent.labeled 2.0%\n"));
  EXPECT_EQ(github({log, "--since", "2025-10-01T06:00"}).err, "");
  EXPECT_THAT(github({log, "--since", "2025-10-01T02:00", "--until", "2025-10-01T06:00"}).err,
              testing::HasSubstr(thin));
  EXPECT_THAT(github({log, "--score", "openrank"}).out, testing::Not(testing::HasSubstr("Chores")));
}

}  // namespace
}  // namespace alhena::test
