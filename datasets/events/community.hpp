// An invented GitHub: who does what where, with the skew of the real one. Each event depends only on the recipe and
// its own number, so any thread or rank can make any part of the log.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "alhena/core/base/split_mix.hpp"

namespace alhena::datasets {

struct EventRecipe {
  std::uint64_t events = 50'000;
  std::uint64_t hours = 24;
  std::uint64_t seed = 1;
  bool minimal = false;
};

inline constexpr std::uint64_t kFirstSecond = 1'704'067'200;  // 2024-01-01, 00:00 UTC

class Dice : public detail::SplitMix {
 public:
  Dice(std::uint64_t seed, std::uint64_t stream) : SplitMix(SplitMix(seed).bits() ^ stream * 0xd1342543de82ef95) {}

  bool percent(std::uint64_t chance) { return below(100) < chance; }

  // Below `count`, with the chance of r in proportion to 1 / (r + flatness).
  std::uint64_t zipf(std::uint64_t count, double flatness);
};

// The parts of a payload that give a record its size.
enum class Payload { small, push, issue, pull_request };

struct EventKind {
  std::uint64_t per_thousand;
  std::string_view type;
  std::string_view action;
  Payload payload;
  bool merged = false;
};

struct Named {
  std::uint64_t id;
  std::string name;
};

struct InventedEvent {
  std::uint64_t id;
  std::uint64_t time;
  const EventKind* kind;
  Named actor;
  Named repository;
  Named author;  // of the issue or pull request
};

// The events of one hour are those from first_event(hour) up to first_event(hour + 1).
std::uint64_t first_event(const EventRecipe& recipe, std::uint64_t hour);

InventedEvent invent_event(const EventRecipe& recipe, std::uint64_t hour, std::uint64_t number);

// A different pronounceable word for each number.
std::string invent_word(std::uint64_t number);

}  // namespace alhena::datasets
