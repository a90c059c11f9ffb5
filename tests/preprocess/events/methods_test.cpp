// The scores, links, windows and identities of preprocess/github, against their definitions.

#include <fmt/ranges.h>

#include <cmath>
#include <random>
#include <set>

#include "tests/preprocess/events/github_run.hpp"

namespace alhena::test {
namespace {

using testing::HasSubstr;
using testing::IsSupersetOf;

class Methods : public GitHubTest {
 protected:
  GitHubRun github_on(const std::vector<Line>& lines, Command words, int ranks = 1) {
    words.push_back(scratch_.write("log.json", log_of(lines)));
    return github(words, ranks);
  }
};

using Relays = std::map<std::string, std::map<std::string, double>>;  // points, by relay and then by member

// The `count` names with the largest values; the earlier name wins a tie.
std::set<std::string> largest(const std::map<std::string, double>& values, std::size_t count) {
  std::set<std::pair<double, std::string>> ranked;
  for (const auto& [name, value] : values) ranked.emplace(-value, name);
  std::set<std::string> names;
  for (const auto& [value, name] : ranked) {
    if (names.size() < count) names.insert(name);
  }
  return names;
}

Weights reference_links(const Relays& relays, const std::string& graph, const std::string& rule, std::size_t limit,
                        std::size_t top) {
  std::map<std::string, double> degrees;
  Relays rows;
  for (const auto& [relay, members] : relays) {
    const auto kept = largest(members, members.size() <= limit || graph == "developers" ? limit : 0);
    for (const std::string& a : kept) {
      ++degrees[a];
      for (const std::string& b : kept) {
        const double x = std::sqrt(members.at(a));
        const double y = std::sqrt(members.at(b));
        if (a != b)
          rows[a][b] += rule == "harmonic" ? x * y / (x + y)
                        : rule == "newman" ? 1 / static_cast<double>(kept.size() - 1)
                                           : 1;
      }
    }
  }
  Weights links;
  for (auto& [a, row] : rows) {
    for (auto& [b, weight] : row) weight /= rule == "jaccard" ? degrees[a] + degrees[b] - weight : 1;
    for (const std::string& b : largest(row, top)) links[std::minmax(a, b)] = row[b];
  }
  return links;
}

TEST_F(Methods, EveryLinkRuleAndLimitMatchesItsDefinition) {
  std::mt19937 random(7);
  std::vector<Line> lines;
  std::map<std::string, Relays> relays;
  for (int i = 0; i < 900; ++i) {
    const auto skewed = [&](unsigned count) { return random() % (1 + random() % count); };
    const Line& line = lines.emplace_back(Line{fmt::format("u{}", skewed(150)), fmt::format("o/r{}", skewed(120))});
    ++relays["repos"][line.login][line.repository];
    ++relays["developers"][line.repository][line.login];
  }
  for (const std::string graph : {"repos", "developers"}) {
    for (const std::string rule : {"harmonic", "shared", "newman", "jaccard"}) {
      SCOPED_TRACE(fmt::format("{} {}", graph, rule));
      expect_weights(github_on(lines, {"--graph", graph, "--link", rule, "--max-degree", "0"}).weights,
                     reference_links(relays[graph], graph, rule, 999, 999));
      const Command limited{"--graph", graph, "--link", rule, "--max-degree", "8", "--keep-top", "3"};
      expect_weights(github_on(lines, limited, rule == "jaccard" ? 3 : 1).weights,
                     reference_links(relays[graph], graph, rule, 8, 3));
    }
  }
}

TEST_F(Methods, TheDefaultLimitsAre200And1000) {
  std::vector<Line> lines;
  lines.reserve(1001);
  for (int i = 0; i < 401; ++i) lines.push_back({i < 200 ? "person" : "machine", fmt::format("o/{}", i)});
  EXPECT_EQ(github_on(lines, {}).weights.size(), 200 * 199 / 2);
  lines.clear();
  for (int i = 0; i < 1001; ++i) lines.push_back({fmt::format("u{}", i), "o/hub"});
  EXPECT_EQ(github_on(lines, {"--graph", "developers", "--keep-top", "1"}).weights.size(), 999);
}

// X-lab's own example: a comment in one repository, and a pull request that is opened and merged in another.
TEST_F(Methods, PointsOfOneAndEightGiveThePublishedLink) {
  const std::string merge = R"({"action":"closed","pull_request":{"merged":true,"user":{"login":"ann"}}})";
  const GitHubRun result =
      github_on({{"ann", "a/x", "IssueCommentEvent"},
                 {.login = "ann", .repository = "a/y", .type = "PullRequestEvent", .payload = R"({"action":"opened"})"},
                 {.login = "bob", .repository = "a/y", .type = "PullRequestEvent", .payload = merge}},
                {"--score", "activity-2019"});
  expect_weights(result.weights, {{{"a/x", "a/y"}, 0.739}}, 5e-4);
}

TEST_F(Methods, EachScorePricesEachKindOfEvent) {
  const std::vector<std::pair<std::string, std::string>> kinds{{"IssueCommentEvent", "created"},
                                                               {"IssuesEvent", "opened"},
                                                               {"PullRequestEvent", "opened"},
                                                               {"PullRequestReviewCommentEvent", "created"},
                                                               {"PullRequestEvent", "merged"},
                                                               {"IssuesEvent", "closed"},
                                                               {"PushEvent", ""},
                                                               {"WatchEvent", "started"},
                                                               {"ForkEvent", ""},
                                                               {"IssueCommentEvent", "edited"}};
  std::vector<Line> lines;
  lines.reserve(kinds.size());
  for (const auto& [type, action] : kinds) {
    lines.push_back({.login = "ann",
                     .repository = fmt::format("o/{}", lines.size()),
                     .type = type,
                     .payload = fmt::format(R"({{"action":"{}"}})", action)});
  }
  const std::string mine = scratch_.write("mine",
                                          "\xef\xbb\xbf# mine\r\nIssuesEvent 2\r\n\r\nissues.closed\t0.25 # "
                                          "less\r\nPullRequestEvent.closed 7\r\nPsuhEvent 1");
  for (const auto& [score, points] :
       std::map<std::string, std::vector<double>>{{"work", {1, 1, 1, 1, 1, 1, 1, 0, 0, 1}},
                                                  {"events", {1, 1, 1, 1, 1, 1, 1, 1, 1, 1}},
                                                  {"activity", {0.5252, 2.2235, 4.0679, 0.7427, 2.0339}},
                                                  {"activity-2019", {1, 2, 3, 4, 5}},
                                                  {"openrank", {5.252, 22.235, 40.679, 7.427, 0, 9.712, 14.695}},
                                                  {mine, {0, 2, 0, 0, 7, 0.25}}}) {
    SCOPED_TRACE(score);
    Weights expected;
    for (std::size_t i = 0; i < points.size(); ++i) {
      if (points[i] > 0)
        expected[{"ann", lines[i].repository}] = score == "openrank" ? points[i] : std::sqrt(points[i]);
    }
    const GitHubRun result = github_on(lines, {"--graph", "bipartite", "--score", score});
    expect_weights(result.weights, expected);
    EXPECT_EQ(result.err.find("no event type PsuhEvent") != std::string::npos, score == mine);
  }
}

TEST_F(Methods, AMergeGoesToItsAuthorOnlyWhereTheScorePricesMerges) {
  const auto merge = [](const std::string& actor, const std::string& author) {
    return Line{.login = actor,
                .repository = "a/x",
                .type = "PullRequestEvent",
                .payload = fmt::format(
                    R"({{"action":"closed","pull_request":{{"merged":true,"user":{{"login":"{}"}}}}}})", author)};
  };
  const std::vector lines{merge("queue[bot]", "ann"), merge("bob", "bump[bot]")};
  EXPECT_EQ(github_on(lines, {"--graph", "developers", "--score", "activity"}).labels, Names{"ann"});
  EXPECT_EQ(github_on(lines, {"--graph", "developers"}).labels, Names{"bob"});
}

TEST_F(Methods, TheBipartiteFileCarriesKindsIdsPointsAndPeriod) {
  namespace section = detail::section;
  const std::string path = github_on({{"zed", "a/x", "PushEvent", "2020-01-01T00:00:00Z", 5, 70},
                                      {"bob", "a/x", "IssueCommentEvent", "2020-01-02T00:00:00Z", 0, 70},
                                      {"bob", "a/x", "PushEvent", "2020-01-01T12:00:00Z", 0, 70}},
                                     {"--graph", "bipartite", "--score", "openrank"}, 2)
                               .path;
  const auto text = [&](std::string_view name) {
    return fmt::to_string(fmt::join(read_section<char>(path, name), ""));
  };
  EXPECT_EQ(text(section::kKindNames), "developers\nrepositories\n");
  EXPECT_EQ(text(section::kGitHubStrength), "points");
  EXPECT_THAT(read_section<std::uint8_t>(path, section::kKinds), testing::ElementsAre(1, 0, 0));
  EXPECT_THAT(read_section<std::uint64_t>(path, section::kGitHubIds), testing::ElementsAre(70, 0, 5));
  EXPECT_THAT(read_section<double>(path, section::kGitHubPoints), testing::ElementsAre(34.642, 19.947, 14.695));
  EXPECT_THAT(read_section<std::uint8_t>(path, section::kGitHubDiscussion),
              testing::ElementsAre(1, 0, 1, 0));  // at both ends
  EXPECT_THAT(read_section<std::uint64_t>(path, section::kGitHubPeriod), testing::ElementsAre(1577836800, 1577923200));
}

TEST_F(Methods, IdentityFollowsIdsAndThenNames) {
  const auto seen = [](const std::string& name, std::uint64_t id, int day, const std::string& type = "PushEvent") {
    return Line{"ann", name, type, fmt::format("2020-01-{:02}", day), 0, id};
  };
  const std::vector lines{seen("a/old", 1, 1),   seen("a/new", 1, 2),   seen("a/starred", 1, 9, "WatchEvent"),
                          seen("A/OLD", 0, 1),   seen("b/taken", 2, 5), seen("b/taken", 3, 4),
                          seen("b/taken", 0, 1), seen("c/tie", 4, 1),   seen("c/tie", 5, 1),
                          seen("d/case", 0, 1),  seen("D/Case", 0, 2),  seen("", 6, 1),
                          seen("", 7, 9),        seen("e/once", 7, 1)};
  for (const int ranks : {1, 3}) {
    const GitHubRun result = github_on(lines, {"--graph", "bipartite"}, ranks);
    EXPECT_EQ(result.labels, Names({"D/Case", "a/new", "ann", "b/taken", "b/taken#0", "b/taken#3", "c/tie", "c/tie#4",
                                    "e/once", "repo#6"}));
    EXPECT_DOUBLE_EQ(result.weights.at({"ann", "a/new"}), std::sqrt(3));
  }
  EXPECT_EQ(github_on({seen("10", 0, 1), seen("9", 0, 1)}, {}).labels, Names({"9", "10"}));
}

TEST_F(Methods, ADuplicateNeedsBothTheIdAndTheTime) {
  const auto push = [](const std::string& name, const std::string& time, std::uint64_t id) {
    return Line{"ann", name, "PushEvent", time, 1, 2, id};
  };
  std::vector lines{push("a/x", "2025-10-01T00:00:00Z", 1), push("a/y", "2025-09-30T17:00:00-07:00", 1),
                    push("a/x", "2025-09-01T00:00:00Z", 1), push("a/x", "2025-09-01", 0), push("a/x", "2025-09-01", 0)};
  const GitHubRun result = github_on(lines, {});
  EXPECT_THAT(result.stats, IsSupersetOf(Counts{{"events", 4}, {"duplicates", 1}}));
  std::ranges::reverse(lines);
  EXPECT_TRUE(github_on(lines, {}).bytes == result.bytes);
}

TEST_F(Methods, ExclusionsMatchInAnyCaseWithStars) {
  const std::string list = scratch_.write("list", "Coveralls\r\n*-CI\r\n\r\nspam/*\r\n*/dot*s\r\nx[y]\r\nrepo#9\r\n");
  const GitHubRun result = github_on({{"coveralls", "a/1"},
                                      {"my-ci", "a/2"},
                                      {"ann", "Spam/3"},
                                      {"ann", "a/dotfiles"},
                                      {"x[y]", "a/4"},
                                      {.login = "ann", .repository_id = 9},
                                      {"xy", "a/my-ci"},
                                      {"my-ci2", "a/dots2"},
                                      {"spam", "antispam/5"}},
                                     {"--exclude", list});
  EXPECT_EQ(result.labels, Names({"a/dots2", "a/my-ci", "antispam/5"}));
  EXPECT_EQ(result.stats.at("excluded"), 6);
}

TEST_F(Methods, EachPeriodOfASplitIsTheGraphOfItsWindow) {
  std::vector<Line> lines;
  for (const char* time : {"2014-12-28T23:59:59Z", "2014-12-29T00:00:00Z", "2014-12-31T16:00:00-08:00",
                           "2015-01-04T23:59:59Z", "2016-01-03T00:00:00Z"}) {
    lines.push_back({"ann", fmt::format("a/{}", lines.size()), "PushEvent", time});
  }
  using Windows = std::map<std::string, std::pair<std::string, std::string>>;
  for (const auto& [period, windows] : std::map<std::string, Windows>{
           {"week",
            {{"2014-W52", {"2014-12-22", "2014-12-29"}},
             {"2015-W01", {"2014-12-29", "2015-01-05"}},
             {"2015-W53", {"2015-12-28", "2016-01-04"}}}},
           {"month",
            {{"2014-12", {"2014-12", "2015"}}, {"2015-01", {"2015", "2015-02"}}, {"2016-01", {"2016", "2016-02"}}}}}) {
    const std::string folder = github_on(lines, {"--split", period}, period == "week" ? 2 : 1).path;
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder), {}), windows.size());
    for (const auto& [name, window] : windows) {
      EXPECT_TRUE(read_file(fmt::format("{}/{}.dat", folder, name)) ==
                  github_on(lines, {"--since", window.first, "--until", window.second}).bytes)
          << name;
    }
  }
  const GitHubRun day = github_on(lines, {"--split", "day", "--since", "2015-01-01", "--until", "2015-01-04T23:59:59"});
  EXPECT_EQ(day.stats.at("outside_window"), 4);
  EXPECT_EQ(std::filesystem::directory_iterator(day.path)->path().filename(), "2015-01-01.dat");
}

TEST_F(Methods, AnExportOfIdsAloneWarnsOfWhatItLacks) {
  const std::string csv = scratch_.write(
      "ids.csv",
      ",event_type,action,actor_id,repo_id\n0,PullRequestEvent,opened,0,7.0\n1,PullRequestEvent,closed,0,7\n");
  const GitHubRun result = github({csv, "--graph", "bipartite", "--score", "activity"});
  EXPECT_EQ(result.labels, Names({"repo#7", "user#0"}));
  EXPECT_THAT(result.err, HasSubstr("bots cannot be told from people"));
  EXPECT_THAT(result.err, HasSubstr("merges score nothing"));
}

}  // namespace
}  // namespace alhena::test
