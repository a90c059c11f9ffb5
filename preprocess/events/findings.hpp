// What the distinct records show, beside their points.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>

#include "preprocess/events/hours.hpp"
#include "preprocess/events/shards.hpp"

namespace alhena::events {

struct Findings {
  Hours hours;  // of the records in the window
  Hours hours_outside;
  std::map<std::string, std::uint64_t> chores;  // kept events that only label, assign or the like, by "Type.action"
  std::set<std::uint64_t> used_exclusions;      // the places of the lines that matched

  void absorb(const Findings& other);
};

// Collective.
Findings of_all_ranks(const Shards& shards, const Findings& mine);

}  // namespace alhena::events
