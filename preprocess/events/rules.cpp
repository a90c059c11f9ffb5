#include "preprocess/events/rules.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_split.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <fstream>
#include <functional>

#include "alhena/core/io/text/content.hpp"

namespace alhena::events {
namespace {

struct BuiltInScore {
  std::string_view name;
  const char* meaning;
  Points otherwise;
  const char* rules;
};

// The last three are X-lab's, as OpenDigger publishes them.
constexpr std::array<BuiltInScore, 5> kBuiltInScores{{
    {"work", "a point for each event but stars and forks", 1'000'000, "Watch 0;Fork 0"},
    {"events", "a point for each event", 1'000'000, ""},
    {"activity", "X-lab's points for issues, pull requests and comments", 0,
     "IssueComment.created 0.5252;Issues.opened 2.2235;PullRequest.opened 4.0679;"
     "PullRequestReviewComment.created 0.7427;PullRequest.merged 2.0339"},
    {"activity-2019", "X-lab's points of 2019 for issues, pull requests and comments", 0,
     "IssueComment.created 1;Issues.opened 2;PullRequest.opened 3;PullRequestReviewComment.created 4;"
     "PullRequest.merged 5"},
    {"openrank", "X-lab's points for issues, pull requests, comments and pushes", 0,
     "IssueComment.created 5.252;Issues.opened 22.235;PullRequest.opened 40.679;"
     "PullRequestReviewComment.created 7.427;Issues.closed 9.712;Push 14.695"},
}};

constexpr std::string_view kKnownTypes =
    " commitcomment create delete discussion download follow fork forkapply gist gollum issuecomment issues member"
    " public pullrequest pullrequestreview pullrequestreviewcomment pullrequestreviewthread push release sponsorship"
    " teamadd watch ";

constexpr double kMostPoints = 1e6;

std::string lower(std::string_view text) { return absl::AsciiStrToLower(std::string(text)); }

std::string plain_type(std::string_view type) {
  constexpr std::string_view kSuffix = "event";
  std::string plain = lower(type);
  if (plain.ends_with(kSuffix)) plain.resize(plain.size() - kSuffix.size());
  return plain;
}

// Skips blank lines and comments. An Error from `take` gets the place put before it.
void read_lines(const std::string& path, const std::function<void(const Line&)>& take) {
  std::ifstream file(path);
  std::size_t number = 0;
  for (std::string line; std::getline(file, line);) {
    if (line.find('\0') != line.npos) throw Error(fmt::format("{} is not UTF-8 text. Save it as that", path));
    line = detail::without_mark(line);
    absl::StripAsciiWhitespace(&line);
    for (std::string entry : std::vector<std::string>(absl::StrSplit(line, '\r'))) {
      ++number;
      std::erase(entry, '"');
      entry.resize(std::min({entry.size(), entry.find(" #"), entry.find("\t#")}));
      entry.resize(entry.find_last_not_of(" \t,;") + 1);  // a spreadsheet's empty cells
      absl::StripAsciiWhitespace(&entry);
      if (entry.empty() || entry.starts_with('#')) continue;
      try {
        take({number, entry});
      } catch (const Error& error) {
        throw Error(fmt::format("{}, line {}: {}", path, number, error.what()));
      }
    }
  }
  if (!file.eof()) throw Error(fmt::format("cannot read {}. Check the path", path));
}

bool matches(std::string_view pattern, std::string_view name) {
  const std::size_t first_star = pattern.find('*');
  const std::string_view start = pattern.substr(0, first_star);
  if (!name.starts_with(start)) return false;
  name.remove_prefix(start.size());
  pattern.remove_prefix(first_star + 1);
  for (std::size_t star = 0; (star = pattern.find('*')) != pattern.npos; pattern.remove_prefix(star + 1)) {
    const std::size_t found = name.find(pattern.substr(0, star));
    if (found == name.npos) return false;
    name.remove_prefix(found + star);
  }
  return name.ends_with(pattern);
}

bool has_slash(std::string_view text) { return text.find('/') != text.npos; }

}  // namespace

bool Score::is_built_in(std::string_view name) {
  return std::ranges::count(kBuiltInScores, name, &BuiltInScore::name) > 0;
}

Score::Score(const std::string& name) : name_(name) {
  const auto* built_in = std::ranges::find(kBuiltInScores, name, &BuiltInScore::name);
  if (built_in != kBuiltInScores.end()) {
    otherwise_ = built_in->otherwise;
    for (const auto rule : absl::StrSplit(built_in->rules, ';', absl::SkipEmpty())) add_rule({0, std::string(rule)});
    return;
  }
  read_lines(name, [this](const Line& line) { add_rule(line); });
  if (rules_.empty()) throw Error(fmt::format("{} has no line such as \"IssuesEvent.opened 2\"", name));
}

void Score::add_rule(const Line& line) {
  const std::vector<std::string> words = absl::StrSplit(line.text, absl::ByAnyChar(" \t,;"), absl::SkipEmpty());
  double points = 0;
  const bool is_number = words.size() == 2 && absl::SimpleAtod(words[1], &points);
  if (!is_number || !(points == 0 || (points >= 1 / kPointsPerUnit && points <= kMostPoints))) {
    throw Error(fmt::format("\"{}\" should be like \"IssuesEvent.opened 2.5\", with points of 0, or 0.000001 to {}",
                            line.text, kMostPoints));
  }
  const std::pair<std::string, std::string> kind = absl::StrSplit(words[0], absl::MaxSplits('.', 1));
  const Rule rule{static_cast<Points>(std::llround(points * kPointsPerUnit)), {line.number, words[0]}};
  if (!rules_.emplace(Kind(plain_type(kind.first), lower(kind.second)), rule).second) {
    throw Error(fmt::format("{} has points already. Keep one line for it", words[0]));
  }
}

bool Score::is_known_type(std::string_view type) {
  return kKnownTypes.find(' ' + plain_type(type) + ' ') != kKnownTypes.npos;
}

std::string Score::definition() const {
  const auto* built_in = std::ranges::find(kBuiltInScores, name_, &BuiltInScore::name);
  if (built_in != kBuiltInScores.end()) return fmt::format("{}, or {}", name_, built_in->meaning);
  std::string text;
  for (const auto& [kind, rule] : rules_) {
    text += fmt::format("{}{}{}{} {}", text.empty() ? "" : ", ", kind.first, kind.second.empty() ? "" : ".",
                        kind.second, static_cast<double>(rule.points) / kPointsPerUnit);
  }
  return text;
}

// The most precise first.
std::array<Score::Kind, 3> Score::fitting(std::string_view type, std::string_view action) {
  const std::string plain = plain_type(type);
  const std::string done = action.empty() && plain.ends_with("comment") ? "created" : lower(action);
  return {{{plain, done}, {plain, plain == "pullrequest" && done == "merged" ? "closed" : done}, {plain, ""}}};
}

std::vector<Line> Score::idle_lines(const std::vector<KindCount>& kinds) const {
  if (is_built_in(name_)) return {};
  std::map<Kind, Rule> idle = rules_;
  for (const KindCount& seen : kinds) {
    for (const Kind& kind : fitting(seen.type, seen.action)) idle.erase(kind);
  }
  std::vector<Line> lines;
  lines.reserve(idle.size());
  for (const auto& [kind, rule] : idle) lines.push_back(rule.line);
  std::ranges::sort(lines, {}, &Line::number);
  return lines;
}

Price Score::price(std::string_view type, std::string_view action) const {
  if (type.empty() && needs_type()) return {};
  const std::array<Kind, 3> kinds = fitting(type, action);
  const std::string& plain = kinds[0].first;
  const std::string& done = kinds[0].second;
  const bool merges = plain == "pullrequest" && done == "merged";
  const auto is_discussion = [&](Points points) {
    if (points == 0) return merges || (plain == "pullrequest" && done == "closed");
    return plain.starts_with("issue") || plain.starts_with("pullrequest");
  };
  for (const Kind& kind : kinds) {
    const auto rule = rules_.find(kind);
    if (rule == rules_.end()) continue;
    return {rule->second.points, merges && kind.second == done, is_discussion(rule->second.points)};
  }
  return {otherwise_, false, is_discussion(otherwise_)};
}

bool Score::needs_action(std::string_view type) const {
  const std::string plain = plain_type(type);
  const auto names_action = [&](const auto& rule) { return rule.first.first == plain && !rule.first.second.empty(); };
  return !plain.ends_with("comment") && std::ranges::any_of(rules_, names_action);
}

Exclusions::Exclusions(const std::string& path) : path_(path) {
  read_lines(path, [this](const Line& line) {
    const std::string text = lower(line.text);
    if (text.find_first_of(" \t,;") != text.npos) {
      throw Error(fmt::format("\"{}\" is more than one name. Put each on a line of its own", line.text));
    }
    if (!places_.emplace(text, lines_.size()).second) return;
    if (text.find('*') != text.npos) patterns_.push_back(lines_.size());
    lines_.push_back({line.number, text});
  });
}

bool Exclusions::match(std::string_view name, absl::flat_hash_set<std::uint64_t>& used) const {
  const std::string plain = lower(name);
  bool is_matched = false;
  const auto use = [&](std::size_t place) {
    used.insert(place);
    is_matched = true;
  };
  if (const auto found = places_.find(plain); found != places_.end()) use(found->second);
  for (const std::size_t place : patterns_) {
    const std::string& pattern = lines_[place].text;
    if (has_slash(pattern) == has_slash(plain) && matches(pattern, plain)) use(place);
  }
  return is_matched;
}

}  // namespace alhena::events
