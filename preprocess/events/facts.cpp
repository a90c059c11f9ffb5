#include "preprocess/events/facts.hpp"

#include <algorithm>
#include <array>

#include "preprocess/events/phrases.hpp"

namespace alhena::events {
namespace {

using Facts = std::vector<Provenance::Fact>;

constexpr std::size_t kExclusionsNamed = 30;

void add_times(const Tally& tally, Facts& facts) {
  const Outcomes& kept = tally.outcomes;
  if (kept.last == kNoTime) return facts.push_back({"time span", "unknown: the events have no times"});
  facts.push_back({"time span", fmt::format("{} to {} UTC", format_time(kept.first), format_time(kept.last))});
  std::set<std::uint64_t> hours;
  for (const auto& [hour, count] : tally.findings.hours) hours.insert(hour);
  const std::string gaps = describe_gaps(hours, kept.first / kHour, kept.last / kHour + 1);
  facts.push_back({"gaps", gaps.empty() ? "none" : gaps});
  const std::string thin = describe_thin_hours(tally.findings.hours);
  if (!thin.empty()) facts.push_back({"thin hours", thin});
}

void add_links(const LinkSettings& linking, Facts& facts) {
  constexpr std::array kRuleNames{"harmonic, which favours work at both ends",
                                  "shared, or the count of shared neighbours", "newman, which favours small groups",
                                  "jaccard, or the share of neighbours in common"};
  facts.push_back({"link", kRuleNames.at(static_cast<std::size_t>(linking.rule))});
  facts.push_back({"max degree", linking.limit.most == 0 ? "no limit" : with_commas(linking.limit.most)});
  if (linking.keep_top) facts.push_back({"keep top", with_commas(*linking.keep_top)});
}

}  // namespace

Provenance provenance_of(const Tally& tally, const Settings& settings, const Rules& rules) {
  constexpr std::array kGraphNames{"GitHub repositories, linked by shared developers",
                                   "GitHub developers, linked by shared repositories",
                                   "GitHub developers and repositories, with their ties"};
  Facts facts{{"graph", kGraphNames.at(static_cast<std::size_t>(settings.graph))},
              {"events", with_commas(tally.outcomes.counted)}};
  add_times(tally, facts);
  facts.push_back({"score", rules.score.definition()});
  if (settings.graph != GraphKind::bipartite) add_links(settings.linking, facts);
  facts.push_back({"bots", rules.keep_bots ? "kept" : "logins that end in [bot] are left out"});
  std::vector<std::string> excluded;
  excluded.reserve(tally.findings.used_exclusions.size());
  for (const std::uint64_t place : tally.findings.used_exclusions)
    excluded.push_back(rules.exclusions.lines()[place].text);
  std::ranges::sort(excluded);
  if (!excluded.empty()) facts.push_back({"excluded", listed(excluded, kExclusionsNamed)});
  return {std::move(facts), true};
}

}  // namespace alhena::events
