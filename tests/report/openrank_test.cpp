// toolkits/openrank, against a direct solution of its equations from the events themselves.

#include <cmath>
#include <map>
#include <random>
#include <set>
#include <sstream>

#include "tests/report/months.hpp"

namespace alhena::test {
namespace {

using testing::HasSubstr;
using Values = std::map<std::string, double>;

// Solves by elimination. Each row ends with its right side. The columns dominate, so no pivoting is needed.
std::vector<double> solve(std::vector<std::vector<double>> rows) {
  const std::size_t n = rows.size();
  for (std::size_t pivot = 0; pivot < n; ++pivot) {
    const double* const from = rows[pivot].data();
    for (std::size_t row = 0; row < n; ++row) {
      double* const to = rows[row].data();
      const double factor = to[pivot] / from[pivot];
      if (row == pivot || factor == 0) continue;
      for (std::size_t column = pivot; column <= n; ++column) to[column] -= factor * from[column];
    }
  }
  std::vector<double> solution(n);
  for (std::size_t i = 0; i < n; ++i) solution[i] = rows[i][n] / rows[i][i];
  return solution;
}

// The points of the pairs that count, both ways round. Everyone goes by name here, and repositories have a slash.
std::map<std::string, Values> ties_of(const std::vector<Event>& events, const std::string& month) {
  const Values prices{{"IssueCommentEvent,created", 5.252}, {"IssuesEvent,opened", 22.235},
                      {"PullRequestEvent,opened", 40.679},  {"PullRequestReviewCommentEvent,created", 7.427},
                      {"IssuesEvent,closed", 9.712},        {"PushEvent,", 14.695},
                      {"PullRequestEvent,closed", 0}};
  std::map<std::string, Values> points;
  std::set<std::pair<std::string, std::string>> discussed;
  for (const Event& event : events) {
    if (event.month != month) continue;
    points[event.login][event.repository] += prices.at(event.kind);
    if (event.kind != "PushEvent,") discussed.emplace(event.login, event.repository);
  }
  std::map<std::string, Values> ties;
  for (auto& entry : points) {
    const std::string& login = entry.first;
    std::erase_if(entry.second, [&](const auto& tie) {
      return tie.second == 0 || !discussed.contains({login, tie.first});
    });
    if (entry.second.size() > 300) continue;
    for (const auto& [repository, sum] : entry.second) ties[login][repository] = ties[repository][login] = sum;
  }
  return ties;
}

// The background is the last unknown.
Values solve_month(const std::map<std::string, Values>& ties, const Values& inherited) {
  std::map<std::string, std::size_t> index;
  Values totals;
  for (const auto& [name, others] : ties) {
    index.emplace(name, index.size());
    for (const auto& other : others) totals[name] += other.second;
  }
  const std::size_t n = index.size();
  std::vector<std::vector<double>> rows(n + 1, std::vector<double>(n + 2));
  rows[n][n] = 1;
  for (const auto& [name, i] : index) {
    const bool is_user = name.find('/') == std::string::npos;
    const double retention = is_user ? 0.5 : 0.3;
    double start = inherited.contains(name) ? inherited.at(name) : 0;
    if (is_user) start += 1 / (1 + std::exp(0.10425 * (44.08 - totals[name])));
    rows[i][i] = 1;
    for (const auto& [other, points] : ties.at(name))
      rows[i][index[other]] = -(1 - retention) * 0.95 * points / totals[other];
    rows[i][n] = -(1 - retention) / static_cast<double>(n);
    rows[i][n + 1] = retention * start;
    rows[n][i] = -(1 - 0.15) * 0.05;
  }
  const std::vector<double> solution = solve(rows);
  Values values;
  for (const auto& [name, i] : index) values[name] = solution[i] + solution[n] / static_cast<double>(n);
  return values;
}

// The rows that each month should give.
std::map<std::string, std::string> expected_months(const std::vector<Event>& events) {
  std::map<std::string, std::string> months;
  for (const Event& event : events) months[event.month];
  std::map<std::string, std::pair<double, int>> last;
  for (auto& [month, rows] : months) {
    const int number = 12 * std::stoi(month) + std::stoi(month.substr(5));
    Values inherited;
    for (const auto& [name, past] : last) {
      const double faded = past.first * std::pow(0.85, number - past.second);
      if (faded > 0.01) inherited[name] = faded;
    }
    for (const auto& [name, value] : solve_month(ties_of(events, month), inherited)) {
      last[name] = {value, number};
      rows += fmt::format("{} {}\n", name, value);
    }
  }
  return months;
}

// Over two years, so that some values fade away and some do not. Many take part in only some months.
std::vector<Event> random_events() {
  const std::vector<std::string> kinds{"IssueCommentEvent,created",
                                       "IssuesEvent,opened",
                                       "PullRequestEvent,opened",
                                       "PullRequestReviewCommentEvent,created",
                                       "IssuesEvent,closed",
                                       "PullRequestEvent,closed",
                                       "PushEvent,",
                                       "PushEvent,"};
  std::mt19937 random(6);
  std::vector<Event> events;
  for (const char* month : {"2019-11", "2019-12", "2020-01", "2020-04", "2021-12"}) {
    for (int i = 0; i < 150; ++i) {
      const auto user = static_cast<int>(1 + random() % (1 + random() % 50));
      const auto repository = static_cast<int>(1 + random() % (1 + random() % 30));
      events.push_back({month, fmt::format("u{}", user), fmt::format("r/{}", repository),
                        kinds[random() % kinds.size()], user, repository});
    }
  }
  return events;
}

class OpenRank : public MonthsTest {
 protected:
  // `as_if` is the same history with one name for each party: its last.
  void expect_last_month(const std::vector<Event>& events, const std::vector<Event>& as_if, int ranks = 1) {
    make_months(events);
    expect_values("openrank months/*.dat", expected_months(as_if).rbegin()->second, 1e-8, ranks);
  }

  void expect_error(const std::string& arguments, const std::string& message, int ranks = 1, int status = 1) {
    const Outcome outcome =
        shell("openrank --output out.tsv " + arguments + "; s=$?; ! test -e out.tsv && exit $s", ranks);
    EXPECT_EQ(outcome.status, status) << arguments;
    EXPECT_THAT(outcome.err, HasSubstr(message));
    EXPECT_EQ(outcome.out, "");
  }
};

// The file is what preprocess/github wrote for these events in version 1 of the format. Never change it.
TEST_F(OpenRank, ReadsAMonthOfVersionOneBeforeAndAfterItIsConverted) {
  const std::vector<Event> events{{"2020-01", "zoe", "ada/engine", "IssuesEvent,opened", 3, 70},
                                  {"2020-01", "zoe", "bob/loom", "PushEvent,", 3, 71},
                                  {"2020-01", "ada", "bob/loom", "PullRequestEvent,opened", 1, 71},
                                  {"2020-01", "ada", "ada/engine", "PushEvent,", 1, 70},
                                  {"2020-01", "bob", "bob/loom", "IssueCommentEvent,created", 2, 71}};
  const std::string expected = expected_months(events).begin()->second;
  write("old.dat", read_file(source_path("tests/report/month-version-1.dat")));
  expect_values("openrank old.dat", expected, 1e-8);
  EXPECT_THAT(shell("pagerank old.dat").err, testing::HasSubstr("once convert has written it again"));

  EXPECT_EQ(shell("convert old.dat old.dat --quiet", 3).err, "");
  expect_values("openrank old.dat", expected, 1e-8, 2);
  EXPECT_THAT(shell("pagerank old.dat").err, testing::Not(testing::HasSubstr("convert")));
  make_months(events);
  const std::string table = shell("openrank months/2020-01.dat --series -").out;
  EXPECT_THAT(table, HasSubstr("2020-01\t71\trepositories\tbob/loom\t"));
  EXPECT_EQ(shell("openrank old.dat --series -").out, table);
}

TEST_F(OpenRank, EveryMonthSolvesTheEquationsOnAnyDeviceAndRanks) {
  const std::vector<Event> events = random_events();
  make_months(events);
  const auto expected = expected_months(events);
  const std::string emulated = "ALHENA_NCCL=none " EMULATED_OPENRANK;
  for (const auto& [command, ranks] :
       std::vector<std::pair<std::string, int>>{{"openrank --device cpu", 1},
                                                {"openrank --device cpu --mode sparse --repeat 2 --simplify", 1},
                                                {"openrank --device cpu --shares 1,0,3", 3},
                                                {emulated + " --device gpu", 1},
                                                {"ALHENA_EMULATOR_CARDS=1 " + emulated + " --shares 1,1", 2}}) {
    expect_values(command + " months/*.dat --each-month each", expected.rbegin()->second, 1e-8, ranks);
    for (const auto& [month, rows] : expected) {
      EXPECT_EQ(difference(parse_rows(read("each/" + month + ".tsv")), parse_rows(rows), 1e-8), "") << command << month;
    }
    shell("rm -r each");
  }
}

TEST_F(OpenRank, ADeveloperMayHaveThreeHundredRepositoriesAndNoMore) {
  std::vector<Event> events{{"2020-01", "busy", "push/only", "PushEvent,"}};
  for (int i = 0; i <= 300; ++i) {
    events.push_back({"2020-01", "machine", fmt::format("r/{}", i)});
    if (i < 300) events.push_back({"2020-01", "busy", fmt::format("r/{}", i)});
  }
  expect_last_month(events, events, 2);
  EXPECT_THAT(shell("openrank months/*.dat").out,
              testing::AllOf(HasSubstr("301 vertices, 300 edges"), HasSubstr("1 tie with no issue or pull request"),
                             HasSubstr("1 developer with over 300")));
}

TEST_F(OpenRank, ValuesFollowIdsAndThenNames) {
  const std::string issue = "IssuesEvent,opened";
  // The first name is in the log, and the second is who that really is.
  const std::vector<std::tuple<std::string, std::string, int, std::string>> sightings{
      {"2020-01", "ann", 1, "anna"}, {"2020-02", "anna", 1, "anna"}, {"2020-03", "anna", 1, "anna"},  // renamed
      {"2020-03", "ann", 2, "ann"},  // another takes her name
      {"2020-01", "BOB", 0, "bob"},  {"2020-02", "Bob", 3, "bob"},   {"2020-03", "bob", 3, "bob"},  // gains an id
      {"2020-01", "cy", 4, "cy"},    {"2020-02", "cyrus", 4, "cy"},  {"2020-03", "cy", 0, "cy"},    // loses one
      {"2020-01", "di", 5, "first"}, {"2020-02", "di", 6, "second"}, {"2020-03", "di", 0, "di"},    // could be either
      {"2020-01", "Eve", 0, "eve"},  {"2020-03", "eve", 0, "eve"}};
  std::vector<Event> events;
  std::vector<Event> as_if;
  for (const auto& [month, login, id, identity] : sightings) {
    events.push_back({month, login, month == "2020-01" ? "old/name" : "new/name", issue, id, 1});
    as_if.push_back({month, identity, "new/name"});
  }
  for (const int ranks : {1, 3}) expect_last_month(events, as_if, ranks);
}

// The first year warms up. Each row has the name that its party had last.
TEST_F(OpenRank, TheSeriesHasEveryMonthsValuesAndPositionsThroughRenames) {
  const std::vector<Event> as_if = random_events();
  std::vector<Event> events = as_if;
  std::set<int> in_last_month;
  for (const Event& event : events) {
    if (event.month == "2021-12" && event.kind == "IssuesEvent,opened") in_last_month.insert(event.actor_id);
  }
  for (Event& event : events) {
    if (event.month != "2021-12" && in_last_month.contains(event.actor_id)) event.login = "was-" + event.login;
  }
  make_months(events);
  ASSERT_EQ(shell("openrank months/*.dat --series series.tsv", 3).status, 0);
  std::istringstream table(read("series.tsv"));
  std::string header;
  std::getline(table, header);
  EXPECT_EQ(header, "period\tid\tkind\tname\tvalue\tposition\twarming_up");
  std::map<std::string, Values> found;
  std::map<std::string, std::vector<double>> lists;
  for (std::string period, id, kind, name; table >> period >> id >> kind >> name;) {
    std::size_t position = 0;
    bool is_warming_up = false;
    table >> found[period][name] >> position >> is_warming_up;
    EXPECT_EQ(name, (kind == "developers" ? "u" : "r/") + id);
    EXPECT_EQ(is_warming_up, period != "2021-12");
    lists[period + kind].push_back(found[period][name]);
    EXPECT_EQ(position, lists[period + kind].size());
  }
  for (const auto& [key, values] : lists) EXPECT_TRUE(std::ranges::is_sorted(values, std::greater{})) << key;
  for (const auto& [month, rows] : expected_months(as_if)) {
    EXPECT_EQ(difference(Rows(found[month].begin(), found[month].end()), parse_rows(rows), 1e-8), "") << month;
  }
}

TEST_F(OpenRank, AMonthOfPushesOnlyLetsValuesFade) {
  const std::vector<Event> events{
      {"2020-01", "ann", "a/x"}, {"2020-02", "ann", "a/x", "PushEvent,"}, {"2020-03", "ann", "a/x"}};
  expect_last_month(events, events, 2);
  const Outcome outcome = shell("openrank months/2020-0[12].dat --report page.html --output -");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.out, "");
  EXPECT_THAT(outcome.err, HasSubstr("2020-02.dat has no tie that OpenRank counts"));
}

TEST_F(OpenRank, OtherScoresAndUndatedFilesAreTakenWithAWarning) {
  write("score.txt", "IssuesEvent 22.235\n");
  make_graph({{"", "ann", "a/x"}, {"", "ann", "a/y"}}, "--graph bipartite --score score.txt --output undated.dat");
  const auto expected = expected_months(
      {{"2020-01", "ann", "a/x"}, {"2020-01", "ann", "a/y"}, {"2020-02", "ann", "a/x"}, {"2020-02", "ann", "a/y"}});
  expect_values("openrank undated.dat undated.dat", expected.at("2020-02"), 1e-8);
  EXPECT_THAT(shell("openrank undated.dat undated.dat").err,
              testing::AllOf(HasSubstr("not made with --score openrank"), HasSubstr("taken as months in a row")));
}

TEST_F(OpenRank, WhatIsNotASeriesOfMonthsIsRefusedBeforeAnyWork) {
  const std::vector<Event> events{{"2020-01", "ann", "a/x"}, {"2020-02", "ann", "a/y"}};
  make_months(events);
  make_graph(events, "--output repos.dat");
  make_graph(events, "--graph bipartite --output both.dat");
  make_graph({{"", "ann", "a/x"}}, "--graph bipartite --output undated.dat");
  expect_error("months/2020-02.dat months/2020-01.dat",
               "months/2020-01.dat (2020-01) comes after months/2020-02.dat (2020-02). Give the months in time order",
               2);
  expect_error("months/2020-01.dat months/2020-01.dat", "are both of 2020-01");
  expect_error("months/2020-01.dat repos.dat", "repos.dat is not a bipartite graph. Make the months with");
  expect_error("both.dat", "both.dat covers 2020-01 to 2020-02, which is more than a month");
  expect_error("months/2020-01.dat undated.dat", "the events of undated.dat have no times");
  expect_error("log.csv", "log.csv is not in Alhena's format");
  expect_error("months", "Name its months: months/*.dat");
  expect_error("months/2020-01.dat absent.dat", "absent.dat");
  expect_error("months/*.dat --each-month log.csv/each", "cannot make the folder log.csv/each");
  expect_error("months/*.dat --stats months/2020-01.dat", "is an input, and would be overwritten");
  expect_error("months/*.dat --directed", "do not apply", 1, 2);
  expect_error("months/*.dat --series absent/series.csv", "absent/series.csv");
  expect_error("months/*.dat --series months/2020-01.dat", "is an input");
  EXPECT_THAT(
      shell("openrank --help").out,
      testing::AllOf(HasSubstr("--series"),
                     testing::Not(testing::ContainsRegex("--(directed|labels|vertex-file|checkpoint|columns)"))));
}

}  // namespace
}  // namespace alhena::test
