// The hours in which the logs have no records, or too few.
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <map>
#include <set>
#include <string>
#include <tuple>

#include "preprocess/events/times.hpp"

namespace alhena::events {

struct HourCount {
  std::uint64_t events = 0;
  Time first = std::numeric_limits<Time>::max();
  Time last = kNoTime;

  auto fields() { return std::tie(events, first, last); }
  void absorb(const HourCount& other) {
    *this = {events + other.events, std::min(first, other.first), std::max(last, other.last)};
  }
};

// By the hour's number since 1970. Only hours with a record are there.
using Hours = std::map<std::uint64_t, HourCount>;

void absorb(Hours& hours, const Hours& other);

// "2015-01-01 13:00".
std::string hour_name(std::uint64_t hour);

// "3 missing hours: ...", of those from `begin` to before `end`; nothing if there is none.
std::string describe_gaps(std::set<std::uint64_t> hours, std::uint64_t begin, std::uint64_t end);

// "3 hours with under a fifth of ...: ...", or nothing. The hours `around` are not judged, but show what is usual.
std::string describe_thin_hours(const Hours& hours, Hours around = {});

}  // namespace alhena::events
