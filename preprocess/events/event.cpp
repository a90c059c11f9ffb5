#include "preprocess/events/event.hpp"

#include <absl/container/flat_hash_map.h>
#include <absl/strings/ascii.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <xxhash.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace alhena::events {
namespace {

constexpr std::uint64_t kIdLimit = std::uint64_t{1} << 62;
constexpr std::size_t kLongestQuote = 40;
constexpr std::uint64_t kLargestCount = 10'000'000'000;  // more than GitHub has logged in any year

absl::flat_hash_map<std::string_view, Column> column_names() {
  absl::flat_hash_map<std::string_view, Column> names;
  using Names = std::initializer_list<std::string_view>;
  const auto add = [&](Field field, Names precise, Names vague = {}) {
    for (const std::string_view name : precise) names[name] = {field, false};
    for (const std::string_view name : vague) names[name] = {field, true};
  };
  add(Field::id, {"eventid"}, {"id"});
  add(Field::time, {"createdat"}, {"timestamp", "time", "datetime", "date", "eventtime"});
  add(Field::type, {"eventtype"}, {"type", "event"});
  add(Field::action, {"action", "payloadaction"});
  add(Field::merged, {"merged", "pullmerged", "payloadpullrequestmerged"});
  add(Field::payload, {"payload"});
  add(Field::count, {"count", "cnt", "countstar", "eventcount", "numevents", "nevents"}, {"n", "events", "freq"});
  add(Field::actor_id, {"actorid"}, {"userid"});
  add(Field::actor_name, {"actorlogin"}, {"actor", "user", "login", "userlogin", "username", "actorname"});
  add(Field::repository_id, {"repoid", "repositoryid"});
  add(Field::repository_name, {"reponame", "repositoryname", "repofullname"}, {"repo", "repository"});
  add(Field::repository_owner, {"repoowner", "repositoryowner"});
  add(Field::repository_url, {"repourl", "repositoryurl"});
  add(Field::author_id, {"authorid", "issueauthorid", "payloadpullrequestuserid"});
  add(Field::author_name, {"authorlogin", "issueauthorlogin", "payloadpullrequestuserlogin", "creatoruserlogin"});
  return names;
}

bool is_missing(std::string_view text) {
  constexpr std::array<std::string_view, 9> kSpellings{"", "NULL", "null", "None", "NaN", "nan", "NaT", "NA", "<NA>"};
  return std::ranges::count(kSpellings, text) > 0;
}

// Takes 1234, 1,234 and 1234.0, as pandas writes a column with gaps; but not 1.23E+03, which has lost digits.
bool read_id(std::string_view text, OptionalId& id) {
  if (text.ends_with(".0")) text.remove_suffix(2);
  const char* end = text.data() + text.size();
  std::uint64_t value = 0;
  auto read = std::from_chars(text.data(), end, value);
  if (read.ec != std::errc{}) return is_missing(text);
  while (end - read.ptr >= 4 && *read.ptr == ',' && value < kIdLimit / 1000) {
    const char* group_end = read.ptr + 4;
    unsigned group = 0;
    read = std::from_chars(read.ptr + 1, group_end, group);
    if (read.ptr != group_end) return false;
    value = value * 1000 + group;
  }
  if (read.ptr != end || value >= kIdLimit) return false;
  id = value;
  return true;
}

// An event's id is only ever compared, so text that is no number will do.
bool read_event_id(std::string_view text, OptionalId& id) {
  if (read_id(text, id)) return true;
  id = XXH3_64bits(text.data(), text.size()) >> 1;
  return text.find("E+") == text.npos && text.find("e+") == text.npos;
}

// R writes 100000 as 1e+05. A list or an object under such a key is no count at all.
bool read_count(std::string_view text, OptionalId& count) {
  if (text.empty() || text == "{}") return true;
  if (read_id(text, count)) return count <= kLargestCount;
  double value = 0;
  const bool is_number =
      std::from_chars(text.data(), text.data() + text.size(), value).ptr == text.data() + text.size();
  const bool is_whole = value >= 0 && value <= static_cast<double>(kLargestCount) && value == std::floor(value);
  if (!is_number || !is_whole || text.find_first_of("eE") == text.npos) return false;
  count = static_cast<std::uint64_t>(value);
  return true;
}

bool is_name(std::string_view text) {
  return !text.starts_with('{') && std::ranges::none_of(text, [](unsigned char code) { return code < ' '; });
}

// The "ann/kite" of https://github.com/ann/kite, or of the API's https://api.github.com/repos/ann/kite; else nothing.
std::string_view name_in_url(std::string_view url) {
  if (const std::size_t scheme = url.find("://"); scheme != url.npos) url.remove_prefix(scheme + 3);
  const std::string_view after_host = url.starts_with("api.") ? "/repos/" : "/";
  const std::size_t start = url.find(after_host);
  if (start == url.npos) return {};
  url.remove_prefix(start + after_host.size());
  const std::size_t slash = url.find('/');
  if (slash == url.npos) return {};
  url = url.substr(0, url.find('/', slash + 1));
  return url.ends_with(".git") ? url.substr(0, url.size() - 4) : url;
}

std::string refuse(std::string_view what, std::string_view text, std::string_view wanted) {
  return fmt::format("the {} \"{}\" is not {}", what, text.substr(0, kLongestQuote), wanted);
}

}  // namespace

std::optional<Column> find_column(std::string_view name) {
  static const auto names = column_names();
  std::array<char, 32> plain;
  std::size_t size = 0;
  for (const char letter : name) {
    if (absl::ascii_isalnum(letter) && size < plain.size()) plain[size++] = absl::ascii_tolower(letter);
  }
  const auto found = names.find(std::string_view(plain.data(), size));
  return found == names.end() ? std::nullopt : std::optional(found->second);
}

std::vector<std::string> unknown_columns(std::vector<std::string> names) {
  std::erase_if(names, [](const std::string& name) { return name.empty() || find_column(name); });
  return names;
}

void require_parties(const std::vector<std::string>& names) {
  const auto require = [&](Field id, Field name, std::string_view what, std::string_view usual) {
    const auto serves = [&](const std::string& given) {
      const std::optional<Column> column = find_column(given);
      return column && (column->field == id || column->field == name);
    };
    if (std::ranges::any_of(names, serves)) return;
    throw BadFile(fmt::format("it has no {} column, only {}. Name one {}", what, fmt::join(names, ", "), usual));
  };
  require(Field::repository_id, Field::repository_name, "repository", "repo_name, repo_id or repo");
  require(Field::actor_id, Field::actor_name, "actor", "actor_login, actor_id, actor or user");
}

std::string vague_count_column(const std::vector<std::string>& names) {
  std::string vague;
  for (const std::string& name : names) {
    const std::optional<Column> column = find_column(name);
    if (!column || column->field != Field::count) continue;
    if (!column->is_fallback) return {};
    if (vague.empty()) vague = name;
  }
  return vague;
}

std::uint64_t kind_code(std::string_view type, std::string_view action) {
  return XXH3_64bits_withSeed(action.data(), action.size(), XXH3_64bits(type.data(), type.size())) >> 22;
}

std::string_view Interpreter::action(const Fields& fields) {
  constexpr std::array<std::string_view, 8> kTrue{"true", "True", "TRUE", "t", "1", "1.0", "yes", "Yes"};
  const std::string_view given = fields[Field::action];
  const bool merges = given == "closed" && fields[Field::type] == "PullRequestEvent" &&
                      std::ranges::count(kTrue, fields[Field::merged]) > 0;
  return merges ? "merged" : is_missing(given) || given == "none" ? "" : given;  // the last is ClickHouse's
}

bool Interpreter::has_count(const Fields& fields) {
  OptionalId count;
  return read_count(fields[Field::count], count) && count;
}

// "/" is the placeholder of 2011, and "/kite" has lost its owner: neither names one repository.
std::string_view Interpreter::repository_name(const Fields& fields) {
  std::string_view name = fields[Field::repository_name];
  const std::string_view owner = fields[Field::repository_owner];
  if (name.find('/') == name.npos) {
    const std::string_view in_url = name_in_url(fields[Field::repository_url]);
    name = !owner.empty() ? full_name_.assign(owner).append("/").append(name) : !in_url.empty() ? in_url : name;
  }
  return name.starts_with('/') || name.ends_with('/') ? "" : name;
}

std::string Interpreter::read(const Fields& fields, Event& event) {
  if (!fields.damage.empty()) return std::string(fields.damage);
  const std::string_view done = action(fields);
  event = {.deed = {kind_code(fields[Field::type], done)},
           .actor = {.name = fields[Field::actor_name]},
           .repository = {.name = repository_name(fields)},
           .author = {.name = fields[Field::author_name]}};
  if (!read_event_id(fields[Field::id], event.id)) return refuse("event id", fields[Field::id], "written in full");
  for (const auto& [field, party] :
       {std::pair(Field::actor_id, &event.actor), std::pair(Field::repository_id, &event.repository),
        std::pair(Field::author_id, &event.author)}) {
    if (!read_id(fields[field], party->id)) return refuse("id", fields[field], "a whole number");
    if (!is_name(party->name)) return refuse("name", party->name, "a login or a repository's name");
  }
  if (done != "merged") event.author = {};
  OptionalId count;
  if (!read_count(fields[Field::count], count)) return refuse("count", fields[Field::count], "a number of events");
  event.deed.count = count.value_or(1);

  const std::string_view time = fields[Field::time];
  if (time == last_time_text_) {
    event.time = last_time_;
    return {};
  }
  if (is_missing(time)) return {};
  try {
    event.time = parse_time(time, order_).value_or(kNoTime);
  } catch (const Error& ambiguity) {
    throw BadFile(fmt::format("the date \"{}\" {}", time.substr(0, kLongestQuote), ambiguity.what()));
  }
  if (event.time == kNoTime) return refuse("time", time, "a date such as 2015-01-31T13:05:00Z");
  last_time_text_ = time;
  last_time_ = event.time;
  return {};
}

}  // namespace alhena::events
