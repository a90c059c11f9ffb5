// preprocess/github on real and damaged logs, with its cache, and across ranks.

#include <numeric>

#include "tests/preprocess/events/github_run.hpp"

namespace alhena::test {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::HasSubstr;
using testing::IsSupersetOf;

class Logs : public GitHubTest {
 protected:
  std::string generate(const std::string& name, Command words, int ranks = 1) {
    words.insert(words.begin(), {program("datasets/generate"), "events", "--output", scratch_.path(name)});
    const Outcome outcome = run(words, ranks);
    EXPECT_EQ(outcome.status, 0) << outcome;
    return scratch_.path(name);
  }
  std::string two_events(const std::string& name) {
    return scratch_.write(name, log_of({{"ann", "a/x"}, {"ann", "a/y"}}));
  }
};

// The expected values are those of a separate program, with networkx.
TEST_F(Logs, ARealHourGivesThePublishedGraphsAndRankings) {
  SKIP_WITHOUT_DATA();
  struct Case {
    Command options;
    Counts stats;
    double total_weight;
    std::vector<std::pair<std::string, double>> leaders;
  };
  for (Case expected : std::vector<Case>{
           {{},
            {{"events", 6556}, {"vertices", 3162}, {"edges", 1187}},
            869.0902,
            {{"cachethq/Cachet", 0.00179405}, {"sass/libsass", 0.00177084}}},
           {{"--graph", "developers"}, {{"vertices", 2861}, {"edges", 309}}, 212.0310, {{"coveralls", 0.00510888}}},
           {{"--score", "events"},
            {{"events", 7427}, {"vertices", 3844}, {"edges", 1684}},
            1129.6307,
            {{"sass/libsass", 0.00173722}}}}) {
    expected.options.push_back(data_path("github/hours/2015-01-01-1.json.gz"));
    const GitHubRun result = github(expected.options);
    EXPECT_THAT(result.stats, IsSupersetOf(expected.stats));
    const auto add = [](double sum, const auto& link) { return sum + link.second; };
    EXPECT_NEAR(std::accumulate(result.weights.begin(), result.weights.end(), 0.0, add), expected.total_weight, 1e-4);
    EXPECT_TRUE(std::ranges::is_sorted(result.labels));

    std::istringstream rows(
        run({program("toolkits/pagerank"), result.path, "--tolerance", "1e-10", "--output", "-"}).out);
    std::multimap<double, std::string, std::greater<>> ranking;
    std::string label;
    for (double value = 0; rows >> label >> value;) ranking.emplace(value, label);
    ASSERT_EQ(ranking.size(), result.labels.size());
    auto next = ranking.begin();
    for (const auto& [leader, value] : expected.leaders) {
      EXPECT_EQ(next->second, leader);
      EXPECT_NEAR(next++->first, value, 1e-8);
    }
  }
}

// From networkx 3.6's generic_weighted_, weighted_, collaboration_weighted_ and overlap_weighted_projected_graph. The
// squares of the vertices' total weights would change if a weight lay on the wrong link.
TEST_F(Logs, EveryLinkRuleMatchesNetworkxOnARealHour) {
  SKIP_WITHOUT_DATA();
  for (const auto& [graph, rule, links, total, squares] :
       std::vector<std::tuple<std::string, std::string, std::size_t, double, double>>{
           {"repos", "harmonic", 1187, 869.090216, 18468.632824},
           {"repos", "shared", 1187, 1193, 24846},
           {"repos", "newman", 1187, 400.5, 867},
           {"repos", "jaccard", 1187, 1103.792929, 22992.187076},
           {"developers", "harmonic", 309, 212.031000, 1352.921463},
           {"developers", "shared", 309, 316, 2832},
           {"developers", "newman", 309, 157.5, 379},
           {"developers", "jaccard", 309, 244.692381, 1995.756101}}) {
    SCOPED_TRACE(fmt::format("{} {}", graph, rule));
    const GitHubRun result = github({data_path("github/hours/2015-01-01-1.json.gz"), "--graph", graph, "--link", rule});
    std::map<std::string, double> totals;
    for (const auto& [ends, weight] : result.weights) {
      totals[ends.first] += weight;
      totals[ends.second] += weight;
    }
    double sum = 0;
    double sum_of_squares = 0;
    for (const auto& [label, weight] : totals) {
      sum += weight;
      sum_of_squares += weight * weight;
    }
    EXPECT_EQ(result.weights.size(), links);
    EXPECT_NEAR(sum / 2, total, 1e-6);
    EXPECT_NEAR(sum_of_squares, squares, 1e-6);
  }
}

// The counts of records with no actor or repository are from Python's json module.
TEST_F(Logs, EveryEraAndExportIsRead) {
  SKIP_WITHOUT_DATA();
  for (const auto& [name, records, skipped] :
       std::vector<std::tuple<std::string, std::uint64_t, std::uint64_t>>{{"hours/2011-02-15-0.json.gz", 1639, 132},
                                                                          {"hours/2012-02-15-0.json.gz", 4074, 249},
                                                                          {"hours/2012-06-14-15.json.gz", 5313, 337},
                                                                          {"hours/2013-02-15-0.json.gz", 6851, 161},
                                                                          {"hours/2014-02-15-0.json.gz", 7119, 77},
                                                                          {"hours/2015-01-01-1.json.gz", 7427, 0},
                                                                          {"api/2022-swu-01.json", 30, 0},
                                                                          {"api/2022-swu-02.json.gz", 30, 0},
                                                                          {"api/2024-ghmap-1.json.gz", 100, 0},
                                                                          {"api/2025-ghmap-sample.json.gz", 100, 0}}) {
    const GitHubRun result = github({data_path("github/" + name), "--strict", "--since", "2011"});
    EXPECT_THAT(result.stats, IsSupersetOf(Counts{{"records", records}, {"skipped", skipped}, {"outside_window", 0}}))
        << name;
  }
}

TEST_F(Logs, EachKnownFlawGivesItsStatedResult) {
  SKIP_WITHOUT_DATA();
  struct Case {
    std::string name;
    Command options;
    Counts stats;
    Weights ties;  // in the bipartite graph
  };
  const Weights both{{{"ann", "ann/kite"}, 1}, {{"bob", "ann/kite"}, 1}};
  for (Case expected : std::vector<Case>{
           {"01-concatenated.json", {}, {{"records", 2}}, both},
           {"02-nul-run.json", {}, {{"records", 2}}, both},
           {"03-spliced.json", {}, {{"damaged", 1}}, {{{"ann", "ann/kite"}, std::sqrt(2)}, {{"cy", "ann/kite"}, 1}}},
           {"04-cut-last.json", {}, {{"damaged", 1}}, {{{"ann", "ann/kite"}, 1}}},
           {"05-latin1.json", {}, {{"records", 2}}, both},
           {"06-duplicate.json", {}, {{"duplicates", 1}}, both},
           {"08-slash-and-empty.json", {}, {{"skipped", 2}}, {{{"ann", "ann/kite"}, 1}}},
           {"09-renamed.json", {}, {{"developers", 1}, {"repos", 1}}, {{{"anna", "anna/glider"}, std::sqrt(2)}}},
           {"11-timeline.json", {"--since", "2012-05"}, {{"outside_window", 1}}, {{{"ann", "ann/dotfiles"}, 1}}},
           {"11-timeline.json", {"--until", "2012-05"}, {{"outside_window", 1}}, {{{"bob", "bob/dotfiles"}, 1}}},
           {"12-merged.json",
            {"--score", "activity"},
            {{"unscored", 1}},
            {{{"ann", "ann/kite"}, std::sqrt(2.0339)}, {{"cy", "ann/kite"}, std::sqrt(2.0339)}}},
           {"13-bot.json", {}, {{"bots", 2}}, {{{"ann", "ann/kite"}, 1}, {{"bob", "bob/oar"}, 1}}}}) {
    SCOPED_TRACE(expected.name);
    expected.options.insert(expected.options.end(),
                            {data_path("github/cases/" + expected.name), "--graph", "bipartite"});
    const GitHubRun result = github(expected.options);
    EXPECT_THAT(result.stats, IsSupersetOf(expected.stats));
    expect_weights(result.weights, expected.ties);
  }
  EXPECT_EQ(github({data_path("github/cases/13-bot.json"), "--keep-bots"}).weights.size(), 1);
  const GitHubRun cut = github({data_path("github/cases/14-truncated.json.gz")});
  EXPECT_EQ(cut.stats.at("events"), 88);
  EXPECT_THAT(cut.err, HasSubstr("14-truncated.json.gz: the gzip stream is cut short"));
  EXPECT_THAT(attempt({data_path("github/cases/15-not-gzip.json.gz")}).err,
              HasSubstr("error: " + data_path("github/cases/15")));
}

TEST_F(Logs, TheBytesDependOnlyOnTheEvents) {
  const Command recipe{"--events", "3000", "--hours", "5"};
  const std::string folder = generate("hours", recipe, 2);
  const std::string all = generate("all.json", recipe);
  for (const Command& options :
       std::vector<Command>{{},
                            {"--graph", "bipartite", "--score", "activity"},
                            {"--graph", "developers", "--link", "jaccard", "--keep-top", "3", "--max-degree", "9"}}) {
    const auto with = [&](Command words) {
      words.insert(words.end(), options.begin(), options.end());
      return words;
    };
    const GitHubRun plain = github(with({all, "--threads", "1"}));
    EXPECT_GT(plain.weights.size(), 100);
    EXPECT_TRUE(github(with({folder, "--threads", "5"})).bytes == plain.bytes);
    const GitHubRun doubled = github(with({folder, all}), 2 + static_cast<int>(options.size()) / 4);
    EXPECT_TRUE(doubled.bytes == plain.bytes);
    EXPECT_EQ(doubled.stats.at("duplicates"), 3000);
  }
}

TEST_F(Logs, GeneratedEventsAreLikeRealOnes) {
  const std::string full = generate("full.json", {"--events", "4000"});
  const std::string minimal = generate("minimal.json", {"--events", "4000", "--minimal"});
  EXPECT_NEAR(static_cast<double>(fs::file_size(full)) / 4000, 4000, 1200);
  EXPECT_LT(fs::file_size(minimal) / 4000, 250);
  const GitHubRun result = github({full, "--strict", "--score", "activity"});
  EXPECT_TRUE(github({minimal, "--score", "activity"}).bytes == result.bytes);
  EXPECT_GT(result.stats.at("bots"), 100);
  EXPECT_THAT(result.out, AllOf(HasSubstr("24 with records"), HasSubstr("Types:    PushEvent 5")));
  EXPECT_NE(read_file(generate("other.json", {"--events", "4000", "--minimal", "--seed", "2"})), read_file(minimal));
}

TEST_F(Logs, TheSummaryShowsTypesGapsAndLimitedRelays) {
  const std::string log = scratch_.write("log.json", log_of({{"ann", "a/x", "PushEvent", "2020-01-01T00:10:00Z"},
                                                             {"ann", "a/y", "PushEvent", "2020-01-01T02:00:00Z"},
                                                             {"ann", "a/z", "PushEvent", "2020-01-01T05:59:59Z"},
                                                             {"bob", "a/z", "WatchEvent", "2020-01-01T05:00:00Z"}}));
  EXPECT_THAT(
      github({log, "--max-degree", "2"}).out,
      AllOf(HasSubstr("PushEvent 75.0%, WatchEvent 25.0%"), HasSubstr("1 developer made no links. Largest: ann (3)"),
            HasSubstr("3 missing hours: 2020-01-01 01:00, 2020-01-01 03:00 to 2020-01-01 05:00\n"),
            HasSubstr("4 read, 3 kept, 1 worth no points")));
  EXPECT_THAT(github({log, "--since", "2020-01-01T05:00", "--until", "2020-01-02"}).out, HasSubstr("18 missing hours"));
  EXPECT_EQ(github({log, "--quiet"}).out, "");
}

TEST_F(Logs, BadInputIsRefusedWithItsCauseAndRemedy) {
  const std::string good = two_events("good.json");
  std::string corrupt = run({"gzip", "-c", good}).out;
  corrupt[corrupt.size() - 6] ^= 1;
  const auto file = [&](const std::string& name, const std::string& text) { return scratch_.write(name, text); };
  const std::string timeless = file("timeless.csv", "type,actor,repo\nIssuesEvent,ann,a/x\n");
  for (const auto& [words, status, message] : std::vector<std::tuple<Command, int, std::string>>{
           {{scratch_.path("missing.json")}, 1, "missing.json: there is no such file"},
           {{good, file("crc.json.gz", corrupt)}, 1, "crc.json.gz: the gzip stream is corrupt"},
           {{good, file("limit.json", R"({"message":"rate limit"})")}, 1, "limit.json: none of its records"},
           {{file("cut.json", read_file(good) + "{\"id\""), "--strict"}, 1, "cut.json: a damaged record at line 3"},
           {{file("logs.zip", "PK\3\4{\"")}, 1, "zip archive"},
           {{file("logs.tar.gz", run({"tar", "-czC", scratch_.folder(), "good.json"}).out)}, 1, "tar archive. Unpack"},
           {{file("no-repo.csv", "type,actor,stars\nPushEvent,ann,3\n")}, 1, "no repository column"},
           {{file("no-type.csv", "actor,repo\nann,a/x\n")}, 1, "no event type, which --score work needs"},
           {{file("excel.csv", "type,actor_id,repo\nPushEvent,1.2E+07,a/x\n")}, 1, "\"1.2E+07\" is not a whole number"},
           {{file("dates.csv", "type,user,repo,date\nPushEvent,ann,a/x,1/2/2015\n")},
            1,
            "line 2: the date \"1/2/2015\""},
           {{timeless, "--score", "activity"}, 1, "no action, which --score activity needs"},
           {{timeless, "--split", "day"}, 1, "timeless.csv has no times"},
           {{good, "--since", "2021"},
            1,
            "no event was kept, so there is no graph. Records: 2 read, 0 kept, 2 outside"},
           {{good, "--score", file("negative", "# mine\nPushEvent -1\n")}, 1, "negative, line 2"},
           {{good, "--score", file("twice", "PushEvent 1\npush 2\n")}, 1, "twice, line 2: push has points already"},
           {{good, "--exclude", scratch_.path("missing")}, 1, "cannot read"},
           {{good, "--cache", good + "/cache"}, 1, "cannot make the cache folder"},
           {{good, "--score", "wrok"}, 2, "'wrok' is not work"},
           {{good, "--since", "01/02/2020"}, 2, "is not a time"},
           {{good, "--since", "2021", "--until", "2020"}, 2, "earlier than"}}) {
    const GitHubRun result = attempt(words);
    EXPECT_EQ(result.status, status) << message;
    EXPECT_THAT(result.err, HasSubstr(message));
  }
  EXPECT_THAT(run({program("preprocess/github"), timeless, "--output", timeless}).err,
              HasSubstr("would be overwritten"));
  EXPECT_THAT(run({program("preprocess/github"), "missing", "--output", good + "/graph"}).err,
              HasSubstr("cannot write"));
}

TEST_F(Logs, ABadFileOnOneRankStopsAllOrIsSkipped) {
  const Command logs{two_events("good.json"), scratch_.write("page.json.gz", "<html>")};
  const GitHubRun failed = attempt(logs, 3);
  EXPECT_EQ(failed.status, 1);
  EXPECT_EQ(failed.err.find("page.json.gz"), failed.err.rfind("page.json.gz"));
  EXPECT_THAT(failed.err, HasSubstr("--skip-bad-files"));
  const GitHubRun skipped = github({scratch_.folder(), "--skip-bad-files"}, 3);
  EXPECT_THAT(skipped.stats, IsSupersetOf(Counts{{"bad_files", 1}, {"events", 2}}));
  EXPECT_THAT(skipped.err, HasSubstr("page.json.gz: skipped"));
}

TEST_F(Logs, TheCacheSparesOnlyUnchangedFiles) {
  const std::string cache = scratch_.path("cache");
  const std::string first = two_events("first.json");
  const GitHubRun fresh = github({first, "--cache", cache});
  EXPECT_TRUE(fresh.bytes == github({first}).bytes);

  // Rubbish of the same size and age shows that the log is not read again.
  const auto age = fs::last_write_time(first);
  scratch_.write("first.json", std::string(fs::file_size(first), '?'));
  fs::last_write_time(first, age);
  const std::string second = scratch_.write("second.json", log_of({{"ann", "a/z"}}));
  const GitHubRun grown = github({first, second, "--cache", cache, "--score", "events"}, 2);
  EXPECT_EQ(grown.labels, Names({"a/x", "a/y", "a/z"}));
  EXPECT_THAT(grown.out, HasSubstr("1 from the cache"));

  scratch_.write("second.json", log_of({{"ann", "a/w"}}));
  EXPECT_EQ(github({first, second, "--cache", cache}).labels, Names({"a/w", "a/x", "a/y"}));
}

TEST_F(Logs, ARunKilledAtAnyMomentResumesToTheSameFile) {
  const std::string hours = generate("hours", {"--events", "60000", "--hours", "30", "--minimal"});
  const std::string expected = github({hours}).bytes;
  for (const char* seconds : {"0.02", "0.04", "0.07", "0.1", "0.15"}) {
    const std::string cache = scratch_.path(seconds);
    const std::string output = cache + ".dat";
    run({"timeout", "--foreground", "-s", "KILL", seconds, program("preprocess/github"), hours, "--cache", cache,
         "--output", output});
    EXPECT_TRUE(!fs::exists(output) || read_file(output) == expected);
    EXPECT_TRUE(github({hours, "--cache", cache}).bytes == expected);
  }
}

TEST_F(Logs, AProjectionThatCannotFitIsRefusedWithOptionsThatDo) {
  std::vector<Line> lines;
  lines.reserve(10'000);
  for (int i = 0; i < 600; ++i) lines.push_back({fmt::format("u{}", i), "big/hub"});
  const Command words{scratch_.write("hub.json", log_of(lines)), "--graph", "developers", "--link-memory", "0.001"};
  const GitHubRun refused = attempt(words, 2);
  EXPECT_THAT(refused.err, HasSubstr("about 179,700 links"));
  for (const std::string option : {"--max-degree", "--keep-top"}) {
    const std::size_t at = refused.err.find(option);
    ASSERT_NE(at, std::string::npos) << refused.err;
    Command advised = words;
    advised.insert(advised.end(), {option, std::to_string(std::stoi(refused.err.substr(at + option.size())))});
    EXPECT_GT(github(advised, 2).weights.size(), 10'000);
  }

  // A hundred relays with the same members have a hundred times more pairs than links.
  lines.clear();
  for (int i = 0; i < 10'000; ++i) lines.push_back({fmt::format("u{}", i % 100), fmt::format("r/{}", i / 100)});
  scratch_.write("hub.json", log_of(lines));
  EXPECT_EQ(github(words).weights.size(), 4950);
}

// 60,000 developers make 1.8 billion pairs, all of which --keep-top would weigh.
TEST_F(Logs, AHugeProjectionIsNotSentToKeepTop) {
  std::string csv = "type,actor,repo\n";
  for (int i = 0; i < 60'000; ++i) csv += fmt::format("PushEvent,u{},big/hub\n", i);
  const GitHubRun refused = attempt({scratch_.write("hub.csv", csv), "--graph", "developers", "--max-degree", "0",
                                     "--link-memory", "1", "--threads", "2"});
  EXPECT_THAT(refused.err, AllOf(HasSubstr("about 1,799,970,000 links"), HasSubstr("Use --max-degree 1000 (up to"),
                                 testing::Not(HasSubstr("--keep-top"))));
}

}  // namespace
}  // namespace alhena::test
