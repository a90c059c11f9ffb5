#include "preprocess/events/machines.hpp"

#include <absl/strings/ascii.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>
#include <numeric>

#include "preprocess/events/phrases.hpp"

namespace alhena::events {
namespace {

constexpr std::size_t kMachinesNamed = 8;
constexpr double kLeastShare = 0.01;

// What few people reach in an hour. They cannot keep it up, so the bounds grow as the square root of the hours: to
// about 50 repositories and 500 events in a day.
constexpr double kRepositoriesInAnHour = 10;
constexpr double kEventsInAnHour = 100;

// Repositories, in any time.
constexpr std::uint64_t kFewestForMonotony = 5;
constexpr std::uint64_t kFewestForUbiquity = 100;

// Records spell "ann#7" as "ann", unless they have no name for it.
std::string login_of(const Entry& developer) {
  const std::string_view label = developer.label;
  return std::string(label == nameless_label(developer.key) ? label : label.substr(0, label.find('#')));
}

// The accounts come in label order, which settles equal weights.
void keep_heaviest(std::vector<Machine>& machines) {
  std::ranges::stable_sort(machines, std::greater{}, &Machine::share);
  machines.resize(std::min(machines.size(), kMachinesNamed));
}

}  // namespace

std::string signs_of_machine(const Entry& developer, std::uint64_t repositories) {
  const Habits& habits = developer.habits;
  const std::uint64_t hours = habits.last_hour - habits.first_hour + 1;
  const double stamina = std::sqrt(static_cast<double>(hours));
  const bool is_tireless =
      habits.first_hour != 0 && (static_cast<double>(repositories) >= kRepositoriesInAnHour * stamina ||
                                 static_cast<double>(habits.events) >= kEventsInAnHour * stamina);
  const bool is_monotonous = std::has_single_bit(habits.types) && repositories >= kFewestForMonotony;
  const std::string login = absl::AsciiStrToLower(std::string(developer.label));
  const bool is_named =
      login.ends_with("[bot]") || login.ends_with("-bot") || login.ends_with("robot") || login.ends_with("-ci");
  if (!is_tireless && !is_monotonous && !is_named && repositories < kFewestForUbiquity) return {};
  return fmt::format("{} in {}{}{}{}", counted(habits.events, "event"),
                     counted(repositories, "repository", "repositories"),
                     is_tireless ? " within " + counted(hours, "hour") : "", is_monotonous ? ", all of one type" : "",
                     is_named ? ", and a machine's name" : "");
}

MachineFinder::MachineFinder(const Shards& shards, const Roster& vertices, const Score& score, LinkRule rule)
    : shards_(shards),
      vertices_(vertices),
      score_(score),
      rule_(rule),
      burdens_(shards),
      totals_(kShardsPerRank),
      found_(kShardsPerRank) {}

void MachineFinder::observe(std::size_t local, const Relay& relay) {
  const std::vector<double> weights =
      relay.linking.size() < 2 ? std::vector<double>() : member_weights(relay, score_, rule_);
  const double weight = std::accumulate(weights.begin(), weights.end(), 0.0) / 2;
  if (weight > 0) totals_[local] += weight;
  if (side_of(relay.entry.key) == Side::developer) return consider(local, relay.entry, relay.ties.size(), weight);
  for (std::size_t i = 0; i < relay.ties.size(); ++i) {
    const VertexId vertex = relay.ties[i].member;
    const auto own = static_cast<Points>(i < weights.size() ? std::llround(weights[i] * kPointsPerUnit) : 0);
    burdens_.send(vertices_.shard_of(vertex), {vertex, own});
  }
}

void MachineFinder::consider(std::size_t local, const Entry& developer, std::uint64_t repositories, double weight) {
  std::vector<Machine>& found = found_[local];
  if (weight <= (found.size() < kMachinesNamed ? 0 : found.back().share)) return;
  std::string signs = signs_of_machine(developer, repositories);
  if (signs.empty()) return;
  found.push_back({login_of(developer), weight, std::move(signs)});
  keep_heaviest(found);
}

std::vector<Machine> MachineFinder::finish() {
  Piles<Burden> burdens = burdens_.deliver();
  shards_.each([&](std::size_t local) {
    if (burdens[local].bytes.empty()) return;
    const std::vector<Entry> developers = vertices_.entries[local].unpack();
    std::vector<std::uint64_t> repositories(developers.size());
    std::vector<Points> weights(developers.size());
    burdens[local].take().for_each([&](const Burden& burden) {
      const std::size_t i = burden.vertex - vertices_.starts[shards_.first() + local];
      ++repositories[i];
      weights[i] = add_points(weights[i], burden.weight);
    });
    for (std::size_t i = 0; i < developers.size(); ++i) {
      consider(local, developers[i], repositories[i], static_cast<double>(weights[i]) / kPointsPerUnit);
    }
  });
  const double total = shards_.communicator().sum(std::accumulate(totals_.begin(), totals_.end(), 0.0));
  std::vector<Machine> machines = shards_.gather_lists<Machine>(found_);
  keep_heaviest(machines);
  for (Machine& machine : machines) machine.share /= total;
  std::erase_if(machines, [](const Machine& machine) { return machine.share < kLeastShare; });
  return machines;
}

}  // namespace alhena::events
