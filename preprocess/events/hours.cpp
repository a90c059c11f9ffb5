#include "preprocess/events/hours.hpp"

#include <vector>

#include "alhena/core/base/types.hpp"
#include "preprocess/events/phrases.hpp"

namespace alhena::events {
namespace {

// The archive's losses have lasted for days, so an hour is compared with the busier hours of a week on either side.
constexpr std::uint64_t kNearHours = 7 * 24;
constexpr double kThinShare = 0.2;     // of the upper quartile; nights and weekends should stay above it
constexpr double kFewestToJudge = 50;  // below this many events, chance alone could thin an hour

// Runs of hours, which are added in order.
class HourRuns {
 public:
  void add(IdRange run) {
    if (run.size() == 0) return;
    if (!runs_.empty() && runs_.back().end == run.begin) {
      runs_.back().end = run.end;
    } else {
      runs_.push_back(run);
    }
  }

  std::string describe(std::string_view noun, std::string_view remark = {}) const {
    std::uint64_t hours = 0;
    std::vector<std::string> names;
    for (const IdRange run : runs_) {
      hours += run.size();
      names.push_back(hour_name(run.begin) + (run.size() == 1 ? "" : " to " + hour_name(run.end)));
    }
    return hours == 0 ? "" : fmt::format("{}{}: {}", counted(hours, noun), remark, listed(names));
  }

 private:
  std::vector<IdRange> runs_;
};

double usual_events(const Hours& hours, std::uint64_t hour) {
  std::vector<std::uint64_t> counts;
  for (auto other = hours.lower_bound(hour - std::min(hour, kNearHours));
       other != hours.end() && other->first <= hour + kNearHours; ++other) {
    counts.push_back(other->second.events);
  }
  const auto quartile = counts.begin() + static_cast<std::ptrdiff_t>(counts.size() * 3 / 4);
  std::ranges::nth_element(counts, quartile);
  return static_cast<double>(*quartile);
}

// The logs may begin or end within an hour: an old file of the archive runs a few minutes into the next.
double covered_share(const Hours& hours, std::uint64_t hour) {
  const Time first = hours.contains(hour - 1) ? hour * kHour : hours.at(hour).first;
  const Time end = hours.contains(hour + 1) ? (hour + 1) * kHour : hours.at(hour).last + 1;
  return static_cast<double>(end - first) / kHour;
}

}  // namespace

void absorb(Hours& hours, const Hours& other) {
  for (const auto& [hour, count] : other) hours[hour].absorb(count);
}

std::string hour_name(std::uint64_t hour) { return format_time(hour * kHour).substr(0, 16); }

std::string describe_gaps(std::set<std::uint64_t> hours, std::uint64_t begin, std::uint64_t end) {
  hours.insert(end);
  HourRuns gaps;
  for (auto hour = hours.lower_bound(begin); hour != hours.end() && *hour <= end; begin = *hour++ + 1) {
    gaps.add({begin, *hour});
  }
  return gaps.describe("missing hour");
}

std::string describe_thin_hours(const Hours& hours, Hours around) {
  absorb(around, hours);
  HourRuns thin;
  for (const auto& [hour, in_window] : hours) {
    const double expected = usual_events(around, hour) * covered_share(around, hour);
    if (expected >= kFewestToJudge && static_cast<double>(around.at(hour).events) < kThinShare * expected) {
      thin.add({hour, hour + 1});
    }
  }
  return thin.describe("hour", " with under a fifth of the usual events");
}

}  // namespace alhena::events
