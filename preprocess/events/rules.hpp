// Which events count, and for how much.
#pragma once

#include <absl/container/flat_hash_set.h>

#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "preprocess/events/event.hpp"

namespace alhena::events {

// Millionths of a point. Whole numbers add up the same in any order, which fractions do not.
using Points = std::uint64_t;
inline constexpr double kPointsPerUnit = 1e6;

inline Points add_points(Points a, Points b) { return a + b < a ? std::numeric_limits<Points>::max() : a + b; }

// What one kind of event is worth.
struct Price {
  Points points = 0;
  bool credits_author = false;
  bool is_discussion = false;  // on an issue or a pull request: one that scores, or the closing of a pull request
};

// Types and actions match in any letter case, and a type with or without "Event".
class Score {
 public:
  // A built-in name, else a file of `EventType[.action] points` lines. Throws Error.
  explicit Score(const std::string& name);

  static bool is_built_in(std::string_view name);

  const std::string& name() const { return name_; }

  // The most precise rule that fits decides. A merge is also a closing, and a comment with no action was created.
  Price price(std::string_view type, std::string_view action) const;

  bool needs_type() const { return !rules_.empty(); }
  bool needs_action(std::string_view type) const;
  bool prices_merges() const { return price("PullRequestEvent", "merged").credits_author; }

  // The types in a score file that GitHub has never had, and so are probably misspelt.
  const std::vector<std::string>& unknown_types() const { return unknown_types_; }

  bool takes_square_root() const { return name_ != "openrank"; }

 private:
  void add_rule(std::string_view line);

  std::string name_;
  std::map<std::pair<std::string, std::string>, Points> rules_;  // by type and action, which may be empty
  Points otherwise_ = 0;
  std::vector<std::string> unknown_types_;
};

// Patterns in any letter case, where * is any text. One with a slash is for repositories, and one without for logins
// and for repositories whose names have no slash.
class Exclusions {
 public:
  Exclusions() = default;
  explicit Exclusions(const std::string& path);

  bool empty() const { return names_.empty() && patterns_.empty(); }
  bool contains(std::string_view name) const;

 private:
  absl::flat_hash_set<std::string> names_;
  std::vector<std::string> patterns_;
};

struct Rules {
  Score score;
  Exclusions exclusions;
  bool keep_bots = false;
  std::optional<Time> since;
  std::optional<Time> until;
  Period split = Period::whole;
  bool marks_discussion = false;  // even by events worth no points, on ties that have some

  bool needs_times() const { return since || until || split != Period::whole; }
  bool is_in_window(Time time) const {
    return !needs_times() || (time != kNoTime && time >= since.value_or(0) && (!until || time < *until));
  }
};

}  // namespace alhena::events
