#include "toolkits/parts/batch/dispatcher.hpp"

#include <algorithm>
#include <functional>
#include <numeric>

namespace alhena::app::detail {
namespace {

// A device's own record counts for half once it has done this part of the plan.
constexpr double kTrust = 0.05;

// A job is expected to go on for at least this part of the time that it has run, however overdue it is.
constexpr double kOverrun = 0.2;

}  // namespace

Dispatcher::Dispatcher(const Costs& costs) : costs_(costs), arrivals_(costs.jobs()), lanes_(costs.devices()) {
  std::iota(arrivals_.begin(), arrivals_.end(), 0);
}

Dispatcher::Dispatcher(const Costs& costs, const Plan& plan)
    : costs_(costs), lanes_(costs.devices()), trust_(kTrust * plan.seconds) {
  for (std::size_t device = 0; device < lanes_.size(); ++device) {
    for (const std::size_t job : plan.queues[device]) {
      lanes_[device].queue.push_back(job);
      lanes_[device].queued += costs(job, device);
    }
  }
}

std::optional<std::size_t> Dispatcher::start(std::size_t device, double now) {
  Lane& lane = lanes_[device];
  lane.since = now;
  if (!arrivals_.empty()) return lane.running = take_first(device);
  return lane.running = lane.queue.empty() ? take_from_another(device, now) : remove(device, 0);
}

void Dispatcher::finish(std::size_t device, double now, bool succeeded) {
  Lane& lane = lanes_[device];
  if (lane.running && succeeded) {
    for (Pace* pace : {&lane.pace, &pace_}) {
      pace->predicted += costs_(*lane.running, device);
      pace->taken += now - lane.since;
    }
  }
  lane.running.reset();
}

std::optional<std::size_t> Dispatcher::take_first(std::size_t device) {
  const auto first = std::ranges::find_if(arrivals_, [&](std::size_t job) { return costs_(job, device) < kNever; });
  if (first == arrivals_.end()) return std::nullopt;
  const std::size_t job = *first;
  arrivals_.erase(first);
  return job;
}

// Helps the device that would end last, of those that it can help, with the job that brings the pair's end nearest.
std::optional<std::size_t> Dispatcher::take_from_another(std::size_t device, double now) {
  std::vector<std::pair<double, std::size_t>> others;
  for (std::size_t other = 0; other < lanes_.size(); ++other) {
    if (!lanes_[other].queue.empty()) others.emplace_back(time_left(other, now), other);
  }
  std::ranges::sort(others, std::greater{});
  for (const auto& [left, other] : others) {
    const std::deque<std::size_t>& queue = lanes_[other].queue;
    const double mine = slowness(device);
    const double theirs = slowness(other);
    std::optional<std::size_t> best;
    double soonest = left;
    for (std::size_t place = 0; place < queue.size(); ++place) {
      const double end = std::max(mine * costs_(queue[place], device), left - theirs * costs_(queue[place], other));
      if (end >= soonest) continue;
      soonest = end;
      best = place;
    }
    if (best) return remove(other, *best);
  }
  return std::nullopt;
}

std::size_t Dispatcher::remove(std::size_t device, std::size_t place) {
  Lane& lane = lanes_[device];
  const std::size_t job = lane.queue[place];
  lane.queue.erase(lane.queue.begin() + static_cast<std::ptrdiff_t>(place));
  lane.queued -= costs_(job, device);
  return job;
}

// Seconds taken for each one predicted. A device with little record is taken to be like the rest.
double Dispatcher::slowness(std::size_t device) const {
  const double common = (pace_.taken + trust_) / (pace_.predicted + trust_);
  const Pace& own = lanes_[device].pace;
  return (own.taken + common * trust_) / (own.predicted + trust_);
}

double Dispatcher::time_left(std::size_t device, double now) const {
  const Lane& lane = lanes_[device];
  const double queued = slowness(device) * lane.queued;
  if (!lane.running) return queued;
  const double spent = now - lane.since;
  return queued + std::max(slowness(device) * costs_(*lane.running, device) - spent, kOverrun * spent);
}

}  // namespace alhena::app::detail
