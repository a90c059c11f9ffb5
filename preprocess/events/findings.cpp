#include "preprocess/events/findings.hpp"

#include <vector>

namespace alhena::events {
namespace {

struct Chore {
  std::string kind;
  std::uint64_t events = 0;
  auto fields() { return std::tie(kind, events); }
};

Hours of_all_ranks(const Shards& shards, const Hours& mine) {
  std::vector<HourCount> counts;
  counts.reserve(mine.size());
  for (const auto& [hour, count] : mine) counts.push_back(count);
  Hours all;
  for (const HourCount& count : shards.gather(counts)) all[count.first / kHour].absorb(count);
  return all;
}

}  // namespace

void Findings::absorb(const Findings& other) {
  events::absorb(hours, other.hours);
  events::absorb(hours_outside, other.hours_outside);
  for (const auto& [kind, events] : other.chores) chores[kind] += events;
  used_exclusions.insert(other.used_exclusions.begin(), other.used_exclusions.end());
}

Findings of_all_ranks(const Shards& shards, const Findings& mine) {
  std::vector<Chore> chores;
  chores.reserve(mine.chores.size());
  for (const auto& [kind, events] : mine.chores) chores.push_back({kind, events});
  const std::vector<std::uint64_t> used(mine.used_exclusions.begin(), mine.used_exclusions.end());

  Findings all{of_all_ranks(shards, mine.hours), of_all_ranks(shards, mine.hours_outside)};
  for (const Chore& chore : shards.gather(chores)) all.chores[chore.kind] += chore.events;
  for (const std::uint64_t place : shards.gather(used)) all.used_exclusions.insert(place);
  return all;
}

}  // namespace alhena::events
