// An invented GitHub: who does what where, with the skew of the real one. Each event depends only on the recipe and
// its own number, so any thread or rank can make any part of the log.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace alhena::datasets {

struct EventRecipe {
  std::uint64_t events = 50'000;
  std::uint64_t hours = 24;
  std::uint64_t seed = 1;
  bool minimal = false;
};

inline constexpr std::uint64_t kFirstSecond = 1'704'067'200;  // 2024-01-01, 00:00 UTC

// SplitMix64: the standard library's distributions differ between implementations.
class Dice {
 public:
  Dice(std::uint64_t seed, std::uint64_t stream) : state_(seed) { state_ = bits() ^ stream * 0xd1342543de82ef95; }

  std::uint64_t bits() {
    std::uint64_t z = state_ += 0x9e3779b97f4a7c15;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27) * 0x94d049bb133111eb;
    return z ^ z >> 31;
  }
  std::uint64_t below(std::uint64_t count) { return bits() % count; }
  bool percent(std::uint64_t chance) { return below(100) < chance; }

  // Below `count`, with the chance of r in proportion to 1 / (r + flatness).
  std::uint64_t zipf(std::uint64_t count, double flatness);

 private:
  std::uint64_t state_;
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
