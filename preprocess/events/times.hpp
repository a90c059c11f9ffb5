// Times as logs and exports spell them, and the calendar periods that they fall in. All in UTC.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace alhena::events {

// Whole seconds since 1970.
using Time = std::uint64_t;

inline constexpr Time kNoTime = 0;
inline constexpr Time kHour = 3600;
inline constexpr Time kDay = 24 * kHour;

// How to read 01/02/2015. Part of the cache's format.
enum class DateOrder : std::uint8_t { unknown, day_first, month_first };

// Reads a date with an optional time and zone, a Unix time in seconds to nanoseconds, or a spreadsheet's day number.
// Gives nothing for other text, and throws Error where the day and month could be either way round.
std::optional<Time> parse_time(std::string_view text, DateOrder order = DateOrder::unknown);

// "2015-01-01 13:05:00".
std::string format_time(Time time);

enum class Period { whole, day, week, month };

// "2015-01-01", "2015-W01" (ISO 8601) or "2015-01"; nothing for Period::whole.
std::string period_name(Period period, Time time);

}  // namespace alhena::events
