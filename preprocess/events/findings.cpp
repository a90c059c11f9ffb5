#include "preprocess/events/findings.hpp"

#include <vector>

namespace alhena::events {
namespace {

struct Chore {
  std::string kind;
  std::uint64_t events = 0;
  auto fields() { return std::tie(kind, events); }
};

}  // namespace

void Findings::absorb(const Findings& other) {
  for (const auto& [hour, count] : other.hours) hours[hour].absorb(count);
  for (const auto& [kind, events] : other.chores) chores[kind] += events;
  used_exclusions.insert(other.used_exclusions.begin(), other.used_exclusions.end());
}

Findings of_all_ranks(const Shards& shards, const Findings& mine) {
  std::vector<HourCount> hours;
  std::vector<Chore> chores;
  hours.reserve(mine.hours.size());
  chores.reserve(mine.chores.size());
  for (const auto& [hour, count] : mine.hours) hours.push_back(count);
  for (const auto& [kind, events] : mine.chores) chores.push_back({kind, events});
  const std::vector<std::uint64_t> used(mine.used_exclusions.begin(), mine.used_exclusions.end());

  Findings all;
  for (const HourCount& count : shards.gather(hours)) all.hours[count.first / kHour].absorb(count);
  for (const Chore& chore : shards.gather(chores)) all.chores[chore.kind] += chore.events;
  for (const std::uint64_t place : shards.gather(used)) all.used_exclusions.insert(place);
  return all;
}

}  // namespace alhena::events
