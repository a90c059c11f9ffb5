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
  Points otherwise;
  const char* rules;
};

// The last three are X-lab's, as OpenDigger publishes them.
constexpr std::array<BuiltInScore, 5> kBuiltInScores{{
    {"work", 1'000'000, "Watch 0;Fork 0"},
    {"events", 1'000'000, ""},
    {"activity", 0,
     "IssueComment.created 0.5252;Issues.opened 2.2235;PullRequest.opened 4.0679;"
     "PullRequestReviewComment.created 0.7427;PullRequest.merged 2.0339"},
    {"activity-2019", 0,
     "IssueComment.created 1;Issues.opened 2;PullRequest.opened 3;PullRequestReviewComment.created 4;"
     "PullRequest.merged 5"},
    {"openrank", 0,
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
void read_lines(const std::string& path, const std::function<void(std::string_view)>& take) {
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
      absl::StripAsciiWhitespace(&entry);
      if (entry.empty() || entry.starts_with('#')) continue;
      try {
        take(entry);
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
    for (const auto rule : absl::StrSplit(built_in->rules, ';', absl::SkipEmpty())) add_rule(std::string(rule));
    return;
  }
  read_lines(name, [this](std::string_view line) { add_rule(line); });
  if (rules_.empty()) throw Error(fmt::format("{} has no line such as \"IssuesEvent.opened 2\"", name));
}

void Score::add_rule(std::string_view line) {
  const std::vector<std::string> words = absl::StrSplit(std::string(line), absl::ByAnyChar(" \t,;"), absl::SkipEmpty());
  double points = 0;
  const bool is_number = words.size() == 2 && absl::SimpleAtod(words[1], &points);
  if (!is_number || !(points == 0 || (points >= 1 / kPointsPerUnit && points <= kMostPoints))) {
    throw Error(fmt::format("\"{}\" should be like \"IssuesEvent.opened 2.5\", with points of 0, or 0.000001 to {}",
                            line, kMostPoints));
  }
  const std::pair<std::string, std::string> kind = absl::StrSplit(words[0], absl::MaxSplits('.', 1));
  const std::string type = plain_type(kind.first);
  if (kKnownTypes.find(' ' + type + ' ') == kKnownTypes.npos) unknown_types_.push_back(kind.first);
  if (!rules_.emplace(std::pair(type, lower(kind.second)), std::llround(points * kPointsPerUnit)).second) {
    throw Error(fmt::format("{} has points already. Keep one line for it", words[0]));
  }
}

Price Score::price(std::string_view type, std::string_view action) const {
  if (type.empty() && needs_type()) return {};
  const std::string plain = plain_type(type);
  const std::string done = action.empty() && plain.ends_with("comment") ? "created" : lower(action);
  const bool merges = plain == "pullrequest" && done == "merged";
  const auto is_discussion = [&](Points points) {
    if (points == 0) return merges || (plain == "pullrequest" && done == "closed");
    return plain.starts_with("issue") || plain.starts_with("pullrequest");
  };
  for (const std::string& tried : {done, merges ? "closed" : done, std::string()}) {
    const auto rule = rules_.find({plain, tried});
    if (rule != rules_.end()) return {rule->second, merges && tried == done, is_discussion(rule->second)};
  }
  return {otherwise_, false, is_discussion(otherwise_)};
}

bool Score::needs_action(std::string_view type) const {
  const std::string plain = plain_type(type);
  const auto names_action = [&](const auto& rule) { return rule.first.first == plain && !rule.first.second.empty(); };
  return !plain.ends_with("comment") && std::ranges::any_of(rules_, names_action);
}

Exclusions::Exclusions(const std::string& path) {
  read_lines(path, [this](std::string_view line) {
    if (line.find_first_of(" \t,;") != line.npos) {
      throw Error(fmt::format("\"{}\" is more than one name. Put each on a line of its own", line));
    }
    if (line.find('*') == line.npos) {
      names_.insert(lower(line));
    } else {
      patterns_.push_back(lower(line));
    }
  });
}

bool Exclusions::contains(std::string_view name) const {
  const std::string plain = lower(name);
  const auto fits = [&](const auto& pattern) {
    return has_slash(pattern) == has_slash(plain) && matches(pattern, plain);
  };
  return names_.contains(plain) || std::ranges::any_of(patterns_, fits);
}

}  // namespace alhena::events
