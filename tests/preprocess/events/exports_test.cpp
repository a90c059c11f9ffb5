// preprocess/github on what BigQuery, ClickHouse and GROUP BY really give.

#include <cmath>

#include "tests/preprocess/events/github_run.hpp"

namespace alhena::test {
namespace {

class Exports : public GitHubTest {};

TEST_F(Exports, NamesWithNoOwnerAreToldApartOrWarnedOf) {
  const auto row = [](const std::string& owner) {
    return fmt::format(
        R"({{"type":"PushEvent","actor":"di","repo":{{"name":"vim","url":"https://github.com/{}/vim"}}}})", owner);
  };
  const GitHubRun apart = github({scratch_.write("rows.json", row("di") + row("ed"))});
  EXPECT_EQ(apart.labels, Names({"di/vim", "ed/vim"}));
  EXPECT_EQ(apart.err, "");
  EXPECT_THAT(github({scratch_.write("bare.csv", "type,actor,repo\nPushEvent,di,vim\n")}).err,
              testing::HasSubstr("bare.csv: some repositories have a name but no owner"));
}

TEST_F(Exports, QuotedActionsAndClickHousesAuthorsScore) {
  const Weights expected{{{"di", "o/x"}, std::sqrt(2)}, {{"ed", "o/x"}, 1}, {{"flo", "o/x"}, std::sqrt(5)}};
  for (const std::string text : {
           R"(type,actor_login,repo_name,action,merged,author_login
IssuesEvent,di,o/x,"""opened""",,
IssueCommentEvent,ed,o/x,"""created""",,
PullRequestEvent,di,o/x,"""closed""",true,"""flo""")",
           R"({"type":"IssuesEvent","actor":"di","repo":"o/x","action":"\"opened\""}
{"type":"IssueCommentEvent","actor":"ed","repo":"o/x","action":"null"}
{"type":"PullRequestEvent","actor":"di","repo":"o/x","action":"\"closed\"","merged":1,"creator_user_login":"flo"})",
           "event_type\tactor_login\trepo_name\taction\tmerged\tcreator_user_login\ttitle\n"
           "IssuesEvent\tdi\to/x\topened\t0\tdi\t\"Hangs\n"
           "PullRequestEvent\tdi\to/x\tclosed\t1\tflo\tMend\n"
           "IssueCommentEvent\ted\to/x\tnone\t0\tdi\tAt 5\"\n"}) {
    SCOPED_TRACE(text);
    expect_weights(
        github({scratch_.write("log", text), "--graph", "bipartite", "--score", "activity-2019", "--strict"}).weights,
        expected);
  }
}

TEST_F(Exports, ARowWithACountIsThatManyEvents) {
  std::string rows = "type,actor,repo\n";
  for (int i = 0; i < 25; ++i) rows += i < 9 ? "PushEvent,di,o/x\n" : "PushEvent,di,o/y\n";
  const GitHubRun plain = github({scratch_.write("rows.csv", rows)});
  expect_weights(plain.weights, {{{"o/x", "o/y"}, 12.0 / 7}});
  for (const std::string column : {"count", "count()", "count_star()", "n"}) {
    const GitHubRun grouped =
        github({scratch_.write("grouped.csv", "type,actor,repo," + column +
                                                  ",f0_\nPushEvent,di,o/x,9,1\nPushEvent,di,o/y,16.0,1\n"
                                                  "PushEvent,di,o/never,0,1\nPushEvent,di,o/half,0.5,1\n")});
    EXPECT_TRUE(grouped.bytes == plain.bytes) << column;
    EXPECT_THAT(grouped.stats, testing::IsSupersetOf(Counts{{"events", 2}, {"counted_events", 25}, {"damaged", 1}}));
    EXPECT_THAT(grouped.out, testing::HasSubstr("Unused:   1 column: f0_\n"));
    EXPECT_EQ(grouped.err.find(" is taken as the number of events") != std::string::npos, column == "n");
  }
  for (const std::string counts : {R"("n":4)", R"("count":4)", R"("n":9,"count":4)"}) {
    const GitHubRun flat =
        github({scratch_.write("flat.json", R"({"type":"PushEvent","actor":"di","repo":"o/x",)" + counts + "}")});
    EXPECT_EQ(flat.stats.at("counted_events"), 4) << counts;
    EXPECT_EQ(flat.err.find("the column n is taken") != std::string::npos, counts == R"("n":4)") << counts;
  }
  const GitHubRun odd =
      github({scratch_.write("r.csv", "type,actor,repo,n\nPushEvent,di,o/x,1e+05\nPushEvent,di,o/y,NA\n")});
  EXPECT_EQ(odd.stats.at("counted_events"), 100'001);
  EXPECT_THAT(odd.err, testing::HasSubstr("some rows lack the count"));
}

TEST_F(Exports, ThePublicCasesGiveTheirStatedResults) {
  SKIP_WITHOUT_DATA();
  const auto read = [&](const std::string& name, Command words) {
    words.insert(words.end(), {data_path("github/cases/" + name), "--strict"});
    return github(words);
  };
  EXPECT_EQ(read("16-owner-in-url.json", {}).labels, Names({"ann/dotfiles", "ann/kite", "bob/dotfiles"}));
  EXPECT_EQ(read("17-quoted-action.csv", {"--score", "activity"}).stats.at("events"), 2);
  expect_weights(read("18-counted-rows.csv", {}).weights, {{{"ann/kite", "bob/sled"}, 12.0 / 7}});
  EXPECT_EQ(read("19-clickhouse.tsv", {"--score", "activity", "--graph", "developers"}).labels,
            Names({"ann", "cy", "dee"}));
}

}  // namespace
}  // namespace alhena::test
