#include "preprocess/events/summary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "alhena/app/json.hpp"

namespace alhena::events {
namespace {

using app::counted;
using app::with_commas;

constexpr std::size_t kMostListed = 8;

std::string listed(std::vector<std::string> items) {
  if (items.size() > kMostListed + 1) {
    items[kMostListed] = fmt::format("and {} more", with_commas(items.size() - kMostListed));
    items.resize(kMostListed + 1);
  }
  return fmt::format("{}", fmt::join(items, ", "));
}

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
  for (const std::string& type : rules.score.unknown_types()) {
    console.warn(fmt::format("{}: GitHub has no event type {}. Is it misspelt?", rules.score.name(), type));
  }
}

std::string describe_types(const std::vector<LogReport>& logs) {
  std::map<std::string, std::uint64_t> counts;
  double total = 0;
  for (const LogReport& log : logs) {
    for (const KindCount& kind : log.survey.kinds) {
      counts[kind.type.empty() ? "no type" : kind.type] += kind.records;
      total += static_cast<double>(kind.records);
    }
  }
  std::vector<std::pair<std::string, std::uint64_t>> types(counts.begin(), counts.end());
  std::ranges::stable_sort(types, std::greater{}, [](const auto& type) { return type.second; });
  std::vector<std::string> shares;
  shares.reserve(types.size());
  for (const auto& [type, count] : types) {
    shares.push_back(fmt::format("{} {:.1f}%", type, 100 * static_cast<double>(count) / total));
  }
  return listed(shares);
}

std::string hour_name(std::uint64_t hour) { return format_time(hour * kHour).substr(0, 16); }

// Gaps count within the window where there is one, and else between the first record and the last.
void describe_hours(const std::vector<LogReport>& logs, const Rules& rules, app::Console& console) {
  std::set<std::uint64_t> hours;
  for (const LogReport& log : logs) hours.insert(log.survey.hours.begin(), log.survey.hours.end());
  if (hours.empty()) return;
  console.describe(fmt::format("Hours:    {} with records, from {} to {} UTC", with_commas(hours.size()),
                               hour_name(*hours.begin()), hour_name(*hours.rbegin() + 1)));
  std::uint64_t next = rules.since ? *rules.since / kHour : *hours.begin();
  const std::uint64_t end = rules.until ? detail::divide_up(*rules.until, kHour) : *hours.rbegin() + 1;
  hours.insert(end);
  std::uint64_t missing = 0;
  std::vector<std::string> gaps;
  for (auto hour = hours.lower_bound(next); hour != hours.end() && *hour <= end; next = *hour++ + 1) {
    if (*hour == next) continue;
    missing += *hour - next;
    gaps.push_back(*hour == next + 1 ? hour_name(next) : fmt::format("{} to {}", hour_name(next), hour_name(*hour)));
  }
  if (missing > 0) console.describe(fmt::format("Gaps:     {}: {}", counted(missing, "missing hour"), listed(gaps)));
}

}  // namespace

Summary::Summary(const Corpus& corpus, const Rules& rules, app::Console& console) : console_(console) {
  std::uint64_t bytes = 0;
  std::uint64_t cached = 0;
  for (const LogReport& log : corpus.logs) {
    warn_of_damage(log, console);
    records_ += log.survey.records;
    damaged_ += log.survey.damaged;
    bad_files_ += log.failure.empty() ? 0 : 1;
    cached += log.was_cached ? 1 : 0;
    bytes += log.bytes;
  }
  warn_of_lacks(corpus.logs, rules, console);
  console.describe(fmt::format("Logs:     {}, {}{}{}", counted(corpus.logs.size(), "file"),
                               detail::describe_bytes(bytes),
                               cached > 0 ? fmt::format(", {} from the cache", with_commas(cached)) : "",
                               bad_files_ > 0 ? fmt::format(", {} unreadable", with_commas(bad_files_)) : ""));
  describe_hours(corpus.logs, rules, console);
  if (records_ > 0) console.describe("Types:    " + describe_types(corpus.logs));
}

void Summary::add_graph(const std::string& path, const Network& network, std::uint64_t edges, const RelayCensus& census,
                        DegreeLimit limit) {
  developers_ += network.developers;
  repositories_ += network.repositories;
  vertices_ += network.vertices.size();
  edges_ += edges;
  console_.describe(fmt::format("Graph:    {} and {} in {}, from {} and {}",
                                counted(network.vertices.size(), "vertex", "vertices"), counted(edges, "edge"), path,
                                counted(network.developers, "developer"),
                                counted(network.repositories, "repository", "repositories")));
  if (census.limited == 0) return;
  std::vector<std::string> largest;
  largest.reserve(census.largest_limited.size());
  for (const auto& [label, degree] : census.largest_limited)
    largest.push_back(fmt::format("{} ({})", label, with_commas(degree)));
  const std::string what = limit.relays == Side::developer ? counted(census.limited, "developer") + " made no links"
                                                           : counted(census.limited, "repository", "repositories") +
                                                                 " kept only the strongest ties";
  console_.describe(fmt::format("Limit:    above --max-degree {}, {}. Largest: {}", limit.most, what, listed(largest)));
}

void Summary::finish() {
  std::string account = fmt::format("{} read, {} kept", with_commas(records_), with_commas(outcomes_.events));
  const auto note = [&](std::uint64_t count, std::string_view what) {
    if (count > 0) account += fmt::format(", {} {}", with_commas(count), what);
  };
  note(damaged_, "damaged");
  note(outcomes_.duplicates, outcomes_.duplicates == 1 ? "duplicate" : "duplicates");
  note(outcomes_.skipped, "with no actor or no repository");
  note(outcomes_.outside_window, "outside the time window");
  note(outcomes_.bots, "by bots");
  note(outcomes_.excluded, "excluded");
  note(outcomes_.unscored, "worth no points under this --score");
  if (outcomes_.events == 0)
    throw JobError(fmt::format("no event was kept, so there is no graph. Records: {}", account));
  console_.describe("Records:  " + account);
}

void Summary::write_stats(const std::string& path) const {
  app::detail::JsonWriter json;
  json.add({{"records", records_},
            {"damaged", damaged_},
            {"duplicates", outcomes_.duplicates},
            {"skipped", outcomes_.skipped},
            {"outside_window", outcomes_.outside_window},
            {"bots", outcomes_.bots},
            {"excluded", outcomes_.excluded},
            {"unscored", outcomes_.unscored},
            {"events", outcomes_.events},
            {"bad_files", bad_files_},
            {"developers", developers_},
            {"repos", repositories_},
            {"vertices", vertices_},
            {"edges", edges_}});
  json.save(path);
}

}  // namespace alhena::events
