#include "preprocess/events/warnings.hpp"

#include <algorithm>
#include <map>

#include "preprocess/events/phrases.hpp"

namespace alhena::events {
namespace {

// A list that is kept for years has many lines that one window does not need.
constexpr std::size_t kIdleLinesNamed = 20;

// Every file with damage is named, since the user may want to download it again.
void warn_of_damage(const LogReport& log, app::Console& console) {
  const Survey& survey = log.survey;
  const auto warn = [&](const std::string& text) { console.warn(fmt::format("{}: {}", log.path, text)); };
  if (!log.failure.empty()) return warn("skipped: " + log.failure);
  if (survey.records == 0) warn("it holds no records");
  if (!survey.stream_damage.empty()) warn(survey.stream_damage + ", so the rest is lost. Download it again");
  if (survey.damaged > 0) {
    warn(fmt::format("skipped {}, starting at {}", counted(survey.damaged, "damaged record"), survey.first_damage));
  }
}

void warn_of_lacks(const std::vector<LogReport>& logs, const Rules& rules, app::Console& console) {
  const auto warn_where = [&](const auto& lacks, std::string_view text) {
    std::vector<std::string> paths;
    for (const LogReport& log : logs) {
      if (log.survey.records > 0 && lacks(log)) paths.push_back(log.path);
    }
    if (!paths.empty()) console.warn(fmt::format("{}: {}", listed(paths), text));
  };
  const auto closes_request = [](const KindCount& kind) {
    return kind.type == "PullRequestEvent" && kind.action == "closed";
  };
  warn_where([](const LogReport& log) { return log.survey.with_repository == 0; },
             "no record names a repository, in repo, repository, repo_name or repo_id");
  warn_where([](const LogReport& log) { return log.survey.without_owner > 0; },
             "some repositories have a name but no owner, so unrelated ones with the same name become one. Export "
             "repo_url or repo_id too");
  warn_where(
      [](const LogReport& log) {
        return log.survey.with_count > 0 && log.survey.with_count < log.survey.records - log.survey.damaged;
      },
      "some rows lack the count that others have, and are taken as one event each");
  warn_where([&](const LogReport& log) { return log.survey.with_login == 0 && !rules.keep_bots; },
             "there are no logins, so bots cannot be told from people, and remain");
  warn_where(
      [&](const LogReport& log) {
        return rules.score.prices_merges() && log.survey.with_merged_flag == 0 &&
               std::ranges::any_of(log.survey.kinds, closes_request);
      },
      "closed pull requests have no merged field, so merges score nothing");
  warn_where([&](const LogReport& log) { return &log != logs.data() && (&log - 1)->path == log.path; },
             "given more than once, so any record with no id counts again");
}

void warn_of_vague_counts(const std::vector<LogReport>& logs, app::Console& console) {
  std::map<std::string, std::vector<std::string>> paths;  // by column
  for (const LogReport& log : logs) {
    if (!log.survey.vague_count.empty()) paths[log.survey.vague_count].push_back(log.path);
  }
  for (const auto& [column, its_paths] : paths) {
    console.warn(
        fmt::format("{}: the column {} is taken as the number of events that a row stands for. Name it count if it is, "
                    "and else drop it",
                    listed(its_paths), column));
  }
}

void warn_of_idle_rules(const Corpus& corpus, const Score& score, app::Console& console) {
  for (const auto& [number, kind] : score.idle_lines(corpus.kinds())) {
    const std::string type = kind.substr(0, kind.find('.'));
    const std::string hint =
        Score::is_known_type(type) ? "" : fmt::format(". GitHub has no event type {}. Is it misspelt?", type);
    console.warn(fmt::format("{}, line {}: {} matches no record{}", score.name(), number, kind, hint));
  }
}

void warn_of_idle_exclusions(const Exclusions& exclusions, const std::set<std::uint64_t>& used, app::Console& console) {
  std::vector<std::string> idle;
  for (std::size_t place = 0; place < exclusions.lines().size(); ++place) {
    const auto& [number, text] = exclusions.lines()[place];
    if (!used.contains(place)) idle.push_back(fmt::format("{} (line {})", text, number));
  }
  if (idle.empty()) return;
  console.warn(fmt::format("{}: {} no login or repository in these events: {}", exclusions.path(),
                           counted(idle.size(), "line matches", "lines match"), listed(idle, kIdleLinesNamed)));
}

}  // namespace

void warn_of_logs(const Corpus& corpus, const Rules& rules, app::Console& console) {
  for (const LogReport& log : corpus.logs) warn_of_damage(log, console);
  warn_of_lacks(corpus.logs, rules, console);
  warn_of_vague_counts(corpus.logs, console);
  warn_of_idle_rules(corpus, rules.score, console);
}

void warn_of_findings(const Findings& findings, const Rules& rules, app::Console& console) {
  if (const std::string thin = describe_thin_hours(findings.hours, findings.hours_outside); !thin.empty()) {
    console.warn(fmt::format("the logs have {}. The archive may have lost the rest, which weakens the links", thin));
  }
  warn_of_idle_exclusions(rules.exclusions, findings.used_exclusions, console);
}

}  // namespace alhena::events
