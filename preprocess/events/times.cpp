// absl::ParseTime needs a format for each mix of date, clock and zone, and takes five times the instructions even when
// given the right one. So the spellings are read here, and the calendar is left to libraries.
#include "preprocess/events/times.hpp"

#include <absl/strings/ascii.h>
#include <absl/time/time.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <utility>

#include "alhena/core/base/error.hpp"

namespace alhena::events {
namespace {

namespace chrono = std::chrono;

constexpr std::array<std::string_view, 12> kMonths{"jan", "feb", "mar", "apr", "may", "jun",
                                                   "jul", "aug", "sep", "oct", "nov", "dec"};
constexpr std::array<std::string_view, 7> kWeekdays{"mon", "tue", "wed", "thu", "fri", "sat", "sun"};

struct Number {
  std::int64_t value = 0;
  int digits = 0;
  bool names_month = false;
};

class Cursor {
 public:
  explicit Cursor(std::string_view text) : rest_(text) {}

  bool done() const { return rest_.empty(); }

  // `word` is in lower case, and matches in any.
  bool take(std::string_view word) {
    const auto same = [](char lower, char given) { return lower == absl::ascii_tolower(given); };
    if (rest_.size() < word.size() || !std::equal(word.begin(), word.end(), rest_.begin(), same)) return false;
    rest_.remove_prefix(word.size());
    return true;
  }

  void skip(std::string_view characters) {
    while (!done() && std::ranges::count(characters, rest_.front()) > 0) rest_.remove_prefix(1);
  }

  Number number(int most_digits) {
    Number read;
    for (; read.digits < most_digits && !done() && absl::ascii_isdigit(rest_.front()); rest_.remove_prefix(1)) {
      read = {read.value * 10 + (rest_.front() - '0'), read.digits + 1};
    }
    return read;
  }

  // The place, from 1, of the name that starts the next word; else 0.
  template <std::size_t N>
  int name(const std::array<std::string_view, N>& names) {
    if (done() || !absl::ascii_isalpha(rest_.front())) return 0;
    const auto found = std::ranges::find_if(names, [&](std::string_view start) { return take(start); });
    if (found == names.end()) return 0;
    skip("abcdefghijklmnopqrstuvwxyz");
    return static_cast<int>(found - names.begin()) + 1;
  }

 private:
  std::string_view rest_;
};

std::optional<std::int64_t> seconds_at(std::int64_t year, std::int64_t month, std::int64_t day) {
  if (month > 12 || day > 31) return {};
  const auto date = chrono::year(static_cast<int>(year)) / static_cast<int>(month) / static_cast<int>(day);
  if (!date.ok()) return {};
  return chrono::sys_seconds(chrono::sys_days(date)).time_since_epoch().count();
}

// The magnitudes do not overlap for any date since GitHub began.
std::optional<std::int64_t> read_bare_number(Cursor text) {
  constexpr std::int64_t kSpreadsheetEpoch = 25569;  // 1970, in days from the last of 1899
  auto [whole, digits, names_month] = text.number(18);
  if (digits == 18) text.number(1);
  const Number fraction = text.take(".") ? text.number(12) : Number{};
  text.skip("0123456789");
  if (!text.done()) return {};
  if (digits == 5) {
    std::int64_t scale = 1;
    for (int i = 0; i < fraction.digits; ++i) scale *= 10;
    return (whole - kSpreadsheetEpoch) * 86400 + (fraction.value * 86400 + scale / 2) / scale;
  }
  if (digits == 8) return seconds_at(whole / 10000, whole / 100 % 100, whole % 100);
  if (digits != 10 && digits != 13 && digits != 16 && digits != 18) return {};
  for (; digits > 10; --digits) whole /= 10;
  return whole;
}

std::optional<std::int64_t> read_date(Cursor& text, DateOrder order) {
  text.name(kWeekdays);
  std::array<Number, 3> parts;
  for (Number& part : parts) {
    if (text.take(".") && order == DateOrder::unknown) order = DateOrder::day_first;
    text.skip("-/, ");
    const int month = text.name(kMonths);
    part = month > 0 ? Number{month, 2, true} : text.number(parts[0].digits == 4 ? 2 : 4);
    if (part.digits == 0) return {};
  }
  const auto [first, second, third] = parts;
  if (first.digits == 4) return seconds_at(first.value, second.value, third.value);
  const std::int64_t year = third.digits == 2 ? 2000 + third.value : third.value;
  const auto day_first = seconds_at(year, second.value, first.value);
  const auto month_first = seconds_at(year, first.value, second.value);
  if (first.names_month || second.names_month) return first.names_month ? month_first : day_first;
  if (order != DateOrder::unknown) return order == DateOrder::day_first ? day_first : month_first;
  if (day_first && month_first && day_first != month_first) {
    throw Error("could have its day or its month first. Say which with --dates day-first or --dates month-first");
  }
  return day_first ? day_first : month_first;
}

// Seconds after midnight; 0 where no time of day follows.
std::optional<std::int64_t> read_clock(Cursor& text) {
  text.skip("Tt, ");
  std::int64_t hour = 0;
  std::int64_t minute = 0;
  std::int64_t second = 0;
  for (std::int64_t* part : {&hour, &minute, &second}) {
    const bool has_colon = part != &hour && text.take(":");
    const Number number = text.number(2);
    if (part != &hour && number.digits != 2 && (has_colon || number.digits > 0)) return {};
    *part = number.value;
  }
  if (text.take(".") || text.take(",")) text.skip("0123456789");
  text.skip(" ");
  if (const bool afternoon = text.take("pm"); afternoon || text.take("am")) hour = hour % 12 + (afternoon ? 12 : 0);
  if (hour > 23 || minute > 59 || second > 60) return {};
  return hour * 3600 + minute * 60 + second;
}

// Seconds ahead of UTC; 0 where no zone follows.
std::optional<std::int64_t> read_zone(Cursor& text) {
  text.skip(" ");
  if (text.take("z")) return 0;
  if (!text.take("utc")) text.take("gmt");
  const bool behind = text.take("-");
  if (!behind && !text.take("+")) return 0;
  const Number hours = text.number(2);
  text.take(":");
  const Number minutes = text.number(2);
  if (hours.digits == 0 || hours.value > 14 || minutes.value > 59) return {};
  return (behind ? -1 : 1) * (hours.value * 3600 + minutes.value * 60);
}

std::optional<std::int64_t> read_written_time(Cursor text, DateOrder order) {
  const auto date = read_date(text, order);
  const auto clock = read_clock(text);
  const auto zone = read_zone(text);
  if (!date || !clock || !zone || !text.done()) return {};
  return *date + *clock - *zone;
}

std::string spelled(const char* format, Time time) {
  return absl::FormatTime(format, absl::FromUnixSeconds(static_cast<std::int64_t>(time)), absl::UTCTimeZone());
}

}  // namespace

std::optional<Time> parse_time(std::string_view text, DateOrder order) {
  auto seconds = read_bare_number(Cursor(text));
  if (!seconds) seconds = read_written_time(Cursor(text), order);
  if (!seconds || *seconds < 0) return {};
  return *seconds;
}

std::string format_time(Time time) { return spelled("%Y-%m-%d %H:%M:%S", time); }

std::string period_name(Period period, Time time) {
  return spelled(std::array{"", "%Y-%m-%d", "%G-W%V", "%Y-%m"}.at(static_cast<std::size_t>(period)), time);
}

}  // namespace alhena::events
