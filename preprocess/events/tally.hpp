// Stage 2: drops duplicates, applies the rules, and sums the kept events into ties and sightings. Only a few slots of
// events are in memory at a time.
#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <string>

#include "preprocess/events/corpus.hpp"
#include "preprocess/events/findings.hpp"
#include "preprocess/events/ties.hpp"

namespace alhena::events {

// What became of the sound records. Each is counted under the first heading that fits.
struct Outcomes {
  std::uint64_t duplicates = 0;
  std::uint64_t skipped = 0;
  std::uint64_t outside_window = 0;
  std::uint64_t bots = 0;
  std::uint64_t excluded = 0;
  std::uint64_t unscored = 0;
  std::uint64_t events = 0;
  std::uint64_t counted = 0;                      // the events that those stand for, which differs if rows have counts
  Time first = std::numeric_limits<Time>::max();  // of the kept events that have a time
  Time last = kNoTime;

  Outcomes operator+(const Outcomes& other) const;
};

struct Tally {
  std::string period;         // see period_name
  Outcomes outcomes;          // of all ranks
  Findings findings;          // the same
  Piles<Sighting> sightings;  // by key
  Piles<Tie> ties;            // by relay
};

// Calls `take` for each period in order, even one with no kept event. Collective.
void tally_events(const Shards& shards, const Corpus& corpus, Store& store, const Rules& rules, Side relays,
                  app::Console& console, const std::function<void(Tally&)>& take);

}  // namespace alhena::events
