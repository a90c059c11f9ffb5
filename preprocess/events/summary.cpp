#include "preprocess/events/summary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "alhena/app/json.hpp"
#include "preprocess/events/phrases.hpp"
#include "preprocess/events/warnings.hpp"

namespace alhena::events {
namespace {

using Counts = std::map<std::string, std::uint64_t>;

std::uint64_t total_of(const Counts& counts) {
  return std::accumulate(counts.begin(), counts.end(), std::uint64_t{0},
                         [](std::uint64_t sum, const auto& count) { return sum + count.second; });
}

// The largest first.
std::string describe_shares(const Counts& counts, std::uint64_t total) {
  std::vector<std::pair<std::string, std::uint64_t>> sorted(counts.begin(), counts.end());
  std::ranges::stable_sort(sorted, std::greater{}, [](const auto& count) { return count.second; });
  std::vector<std::string> shares;
  shares.reserve(sorted.size());
  for (const auto& [name, count] : sorted) {
    shares.push_back(name + ' ' + percent(static_cast<double>(count), static_cast<double>(total)));
  }
  return listed(shares);
}

void describe_content(const Corpus& corpus, app::Console& console) {
  Counts types;
  for (const KindCount& kind : corpus.kinds()) types[kind.type.empty() ? "no type" : kind.type] += kind.events;
  if (!types.empty()) console.describe("Types:    " + describe_shares(types, total_of(types)));
  std::set<std::string> unused;
  for (const LogReport& log : corpus.logs)
    unused.insert(log.survey.unused_columns.begin(), log.survey.unused_columns.end());
  if (unused.empty()) return;
  console.describe(
      fmt::format("Unused:   {}: {}", counted(unused.size(), "column"), listed({unused.begin(), unused.end()})));
}

// Gaps count within the window where there is one, and else between the first record and the last.
void describe_hours(const std::vector<LogReport>& logs, const Rules& rules, app::Console& console) {
  std::set<std::uint64_t> hours;
  for (const LogReport& log : logs) hours.insert(log.survey.hours.begin(), log.survey.hours.end());
  if (hours.empty()) return;
  console.describe(fmt::format("Hours:    {} with records, from {} to {} UTC", with_commas(hours.size()),
                               hour_name(*hours.begin()), hour_name(*hours.rbegin() + 1)));
  const std::string gaps = describe_gaps(hours, rules.since ? *rules.since / kHour : *hours.begin(),
                                         rules.until ? detail::divide_up(*rules.until, kHour) : *hours.rbegin() + 1);
  if (!gaps.empty()) console.describe("Gaps:     " + gaps);
}

}  // namespace

Summary::Summary(const Corpus& corpus, const Rules& rules, app::Console& console) : rules_(rules), console_(console) {
  std::uint64_t bytes = 0;
  std::uint64_t cached = 0;
  for (const LogReport& log : corpus.logs) {
    records_ += log.survey.records;
    damaged_ += log.survey.damaged;
    bad_files_ += log.failure.empty() ? 0 : 1;
    cached += log.was_cached ? 1 : 0;
    bytes += log.bytes;
  }
  warn_of_logs(corpus, rules, console);
  console.describe(fmt::format("Logs:     {}, {}{}{}", counted(corpus.logs.size(), "file"),
                               detail::describe_bytes(bytes),
                               cached > 0 ? fmt::format(", {} from the cache", with_commas(cached)) : "",
                               bad_files_ > 0 ? fmt::format(", {} unreadable", with_commas(bad_files_)) : ""));
  describe_hours(corpus.logs, rules, console);
  describe_content(corpus, console);
}

void Summary::add(const Tally& tally) {
  outcomes_ = outcomes_ + tally.outcomes;
  findings_.absorb(tally.findings);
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

// Each line is one that an exclusion file takes as it is.
void Summary::add_machines(const std::vector<Machine>& machines) {
  if (machines.empty()) return;
  double share = 0;
  std::size_t width = 0;
  for (const Machine& machine : machines) {
    share += machine.share;
    width = std::max(width, machine.login.size());
  }
  console_.describe(fmt::format("Machines: {} {} of the link weight. Look {} up, and put {} in an --exclude file:",
                                counted(machines.size(), "account that behaves like a machine carries",
                                        "accounts that behave like machines carry"),
                                percent(std::min(share, 1.0), 1), machines.size() == 1 ? "it" : "them",
                                machines.size() == 1 ? "this line" : "these lines"));
  for (const Machine& machine : machines) {
    console_.describe(
        fmt::format("          {:<{}}  # {:>5}: {}", machine.login, width, percent(machine.share, 1), machine.signs));
  }
}

void Summary::describe_chores() const {
  if (findings_.chores.empty()) return;
  const Score& score = rules_.score;
  console_.describe(
      fmt::format("Chores:   {} of the kept events only label, assign or edit, yet earn {}: {}",
                  percent(static_cast<double>(total_of(findings_.chores)), static_cast<double>(outcomes_.counted)),
                  Score::is_built_in(score.name()) ? "as much as a push" : "points",
                  describe_shares(findings_.chores, outcomes_.counted)));
}

void Summary::finish() {
  warn_of_findings(findings_, rules_, console_);
  describe_chores();
  std::string account = fmt::format("{} read, {} kept", with_commas(records_), with_commas(outcomes_.events));
  if (outcomes_.counted != outcomes_.events)
    account += fmt::format(" ({} by their count)", counted(outcomes_.counted, "event"));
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
            {"counted_events", outcomes_.counted},
            {"bad_files", bad_files_},
            {"developers", developers_},
            {"repos", repositories_},
            {"vertices", vertices_},
            {"edges", edges_}});
  json.save(path);
}

}  // namespace alhena::events
