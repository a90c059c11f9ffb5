#include "preprocess/events/parties.hpp"

#include <absl/strings/ascii.h>

#include <algorithm>
#include <functional>
#include <iterator>

#include "preprocess/events/phrases.hpp"

namespace alhena::events {
namespace {

constexpr std::size_t kSuggestions = 5;

// Any whose label is as long as the name come first, and then those with most points.
void keep_likeliest(std::vector<NamedParty>& found, std::size_t length) {
  const auto likelihood = [&](const NamedParty& party) {
    return std::pair(party.label.size() == length, party.label.size() == length ? 0 : party.points);
  };
  std::ranges::stable_sort(found, std::greater{}, likelihood);
  found.resize(std::min(found.size(), kSuggestions));
}

}  // namespace

NamedParty find_party(const Shards& shards, const Network& network, const std::string& name) {
  const std::string wanted = absl::AsciiStrToLower(name);
  std::vector<NamedParty> found;
  for (const Roster* roster : {&network.vertices, &network.relays}) {
    std::vector<std::vector<NamedParty>> mine(kShardsPerRank);
    shards.each([&](std::size_t local) {
      VertexId number = roster->starts[shards.first() + local];
      roster->entries[local].for_each([&](const Entry& entry) {
        const NamedParty party{std::string(entry.label), entry.key, number++, entry.points};
        if (absl::AsciiStrToLower(party.label).find(wanted) != std::string::npos) mine[local].push_back(party);
      });
      keep_likeliest(mine[local], name.size());
    });
    std::ranges::move(shards.gather_lists<NamedParty>(mine), std::back_inserter(found));
  }
  keep_likeliest(found, name.size());
  if (!found.empty() && found[0].label.size() == name.size()) return found[0];
  std::vector<std::string> labels(found.size());
  std::ranges::transform(found, labels.begin(), &NamedParty::label);
  throw JobError(fmt::format("--explain: no developer or repository named '{}' has a kept event. {}", name,
                             labels.empty() ? "Give its latest name, and check --score, --exclude and the time window"
                                            : "These have similar names: " + listed(labels)));
}

std::vector<std::string> labels_of(const Shards& shards, const Roster& roster, const std::vector<VertexId>& numbers) {
  std::vector<VertexId> sorted = numbers;
  std::ranges::sort(sorted);
  std::vector<std::vector<std::string>> mine(kShardsPerRank);
  shards.each([&](std::size_t local) {
    VertexId number = roster.starts[shards.first() + local];
    roster.entries[local].for_each([&](const Entry& entry) {
      if (std::ranges::binary_search(sorted, number++)) mine[local].emplace_back(entry.label);
    });
  });
  const std::vector<std::string> in_order = shards.gather_lists<std::string>(mine);
  std::vector<std::string> labels;
  labels.reserve(numbers.size());
  for (const VertexId number : numbers)
    labels.push_back(in_order[std::ranges::lower_bound(sorted, number) - sorted.begin()]);
  return labels;
}

}  // namespace alhena::events
