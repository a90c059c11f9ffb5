// What kept events come to: who was seen under which name, and who has how many points where.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>

#include "preprocess/events/event.hpp"
#include "preprocess/events/rules.hpp"
#include "preprocess/events/shards.hpp"

namespace alhena::events {

// Also the values of the graph file's kinds.
enum class Side : std::uint8_t { developer, repository };

// A developer or a repository: from the top, its id or a hash of its name, whether that is a hash, and its Side.
// Among ten million parties known only by name, two share a hash with a chance of one in 100,000.
using Key = std::uint64_t;

Key key_of_name(std::string_view name, Side side);  // in any letter case
inline Key key_of(const Party& party, Side side) {
  return party.id ? *party.id << 2 | static_cast<Key>(side) : key_of_name(party.name, side);
}
inline Side side_of(Key key) { return static_cast<Side>(key & 1); }
inline OptionalId id_of(Key key) { return (key & 2) == 0 ? OptionalId(key >> 2) : std::nullopt; }

// "user#7" or "repo#7", for a party with no name.
std::string nameless_label(Key key);

// How a developer behaves, over its kept events.
struct Habits {
  std::uint64_t events = 0;
  std::uint32_t types = 0;       // a bit for each type of event, where the logs have several
  std::uint32_t first_hour = 0;  // since 1970; 0 with no times
  std::uint32_t last_hour = 0;

  auto fields() { return std::tie(events, types, first_hour, last_hour); }
  void absorb(const Habits& other) {
    events += other.events;
    types |= other.types;
    if (first_hour == 0 || (other.first_hour != 0 && other.first_hour < first_hour)) first_hour = other.first_hour;
    last_hour = std::max(last_hour, other.last_hour);
  }
};

struct Sighting {
  Key key = 0;
  std::string_view name;  // perhaps empty
  Time latest = kNoTime;
  Points points = 0;
  Habits habits;

  auto fields() { return std::tie(key, name, latest, points, habits); }
  auto identity() const { return std::pair(key, name); }
  void absorb(const Sighting& other) {
    latest = std::max(latest, other.latest);
    points = add_points(points, other.points);
    habits.absorb(other.habits);
  }
};

// In a projection, the members are the vertices, and are linked through the relays. In the bipartite graph the
// developers stand as relays. Both ends are Keys until they are numbered.
struct Tie {
  std::uint64_t relay = 0;
  std::uint64_t member = 0;
  Points points = 0;
  bool has_discussion = false;

  auto fields() { return std::tie(relay, member, points, has_discussion); }
  auto identity() const { return std::pair(relay, member); }
  void absorb(const Tie& other) {
    points = add_points(points, other.points);
    has_discussion |= other.has_discussion;
  }
};

// The pile's ties in order of relay and then member, each pair once.
std::vector<Tie> sorted_ties(const Pile<Tie>& pile);

double strength(Points points, const Score& score);

}  // namespace alhena::events
