// Which events count, and for how much.
#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>

#include <array>
#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "preprocess/events/digest.hpp"
#include "preprocess/events/event.hpp"

namespace alhena::events {

// Millionths of a point. Whole numbers add up the same in any order, which fractions do not.
using Points = std::uint64_t;
inline constexpr double kPointsPerUnit = 1e6;

inline Points add_points(Points a, Points b) { return a + b < a ? std::numeric_limits<Points>::max() : a + b; }
inline Points repeated(Points points, std::uint64_t count) {
  Points product = 0;
  return __builtin_mul_overflow(points, count, &product) ? std::numeric_limits<Points>::max() : product;
}

// A line of one of the user's files.
struct Line {
  std::size_t number = 0;
  std::string text;
};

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

  // A built-in score's name, or a file's rules, however it spells and orders them.
  std::string definition() const;

  // The most precise rule that fits decides. A merge is also a closing, and a comment with no action was created.
  Price price(std::string_view type, std::string_view action) const;

  bool needs_type() const { return !rules_.empty(); }
  bool needs_action(std::string_view type) const;
  bool prices_merges() const { return price("PullRequestEvent", "merged").credits_author; }

  // The lines of a score file that fit none of the kinds, in order.
  std::vector<Line> idle_lines(const std::vector<KindCount>& kinds) const;

  // Whether GitHub has ever had the type.
  static bool is_known_type(std::string_view type);

  bool takes_square_root() const { return name_ != "openrank"; }

 private:
  using Kind = std::pair<std::string, std::string>;  // a type, and an action or none
  struct Rule {
    Points points;
    Line line;  // with only the kind as its text
  };

  void add_rule(const Line& line);
  static std::array<Kind, 3> fitting(std::string_view type, std::string_view action);

  std::string name_;
  std::map<Kind, Rule> rules_;
  Points otherwise_ = 0;
};

// Patterns in any letter case, where * is any text. One with a slash is for repositories, and one without for logins
// and for repositories whose names have no slash.
class Exclusions {
 public:
  Exclusions() = default;
  explicit Exclusions(const std::string& path);

  const std::string& path() const { return path_; }
  const std::vector<Line>& lines() const { return lines_; }  // in lower case, and each once

  // Adds to `used` the place in `lines` of each that matches.
  bool match(std::string_view name, absl::flat_hash_set<std::uint64_t>& used) const;

 private:
  std::string path_;
  std::vector<Line> lines_;
  absl::flat_hash_map<std::string, std::size_t> places_;  // by text
  std::vector<std::size_t> patterns_;                     // the places of the lines with a star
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
