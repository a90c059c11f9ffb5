#include "toolkits/parts/batch/plan.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <optional>

#include "toolkits/parts/batch/relaxation.hpp"

namespace alhena::app::detail {
namespace {

// Well below the error of a prediction, and enough to make a few hundred groups of any number of graphs.
constexpr double kLikeness = 0.03;

// A count from the solver that is this near a whole number is that number.
constexpr double kRounding = 1e-7;

Group first_numbers(std::size_t count) {
  Group numbers(count);
  std::iota(numbers.begin(), numbers.end(), 0);
  return numbers;
}

// Groups the `items` whose costs, cost(item, i) for each i below `width`, are all like those of a group's first member.
// Like items have like totals, so in that order each has few groups to try.
std::vector<Group> group_alike(std::size_t items, std::size_t width, double likeness, const auto& cost) {
  const auto is_like = [&](double a, double b) { return a <= b * (1 + likeness) && b <= a * (1 + likeness); };
  std::vector<double> totals(items);
  for (std::size_t item = 0; item < items; ++item) {
    for (std::size_t i = 0; i < width; ++i) totals[item] += cost(item, i) < kNever ? cost(item, i) : 0;
  }
  Group order = first_numbers(items);
  std::ranges::stable_sort(order, {}, [&](std::size_t item) { return totals[item]; });

  std::vector<Group> groups;
  std::size_t near = 0;
  for (const std::size_t item : order) {
    while (near < groups.size() && !is_like(totals[groups[near].front()], totals[item])) ++near;
    const auto home = std::find_if(groups.begin() + near, groups.end(), [&](const Group& group) {
      std::size_t i = 0;
      while (i < width && is_like(cost(group.front(), i), cost(item, i))) ++i;
      return i == width;
    });
    (home == groups.end() ? groups.emplace_back() : *home).push_back(item);
  }
  return groups;
}

// Adds `jobs` to the plan, longest first, each on whichever of `devices` would end it soonest.
void deal(const Costs& costs, const Group& jobs, const Group& devices, Plan& plan) {
  std::vector<std::pair<double, std::size_t>> order;
  for (const std::size_t job : jobs) {
    const auto cost = [&](std::size_t device) { return costs(job, device); };
    order.emplace_back(-cost(std::ranges::min(devices, {}, cost)), job);
  }
  std::ranges::sort(order);
  std::vector<double> loads(costs.devices());
  for (const auto& entry : order) {
    const std::size_t job = entry.second;
    const std::size_t device = std::ranges::min(devices, {}, [&](std::size_t d) { return loads[d] + costs(job, d); });
    plan.queues[device].push_back(job);
    plan.seconds = std::max(plan.seconds, loads[device] += costs(job, device));
  }
  for (const std::size_t device : devices) {
    std::ranges::stable_sort(plan.queues[device], std::greater{}, [&](std::size_t job) { return costs(job, device); });
  }
}

// Gives each group of devices at most one of the jobs that the program split, from those that it had a part of. At a
// vertex, no connected part of the graph of portions has more than one cycle, so such a matching exists.
class Matching {
 public:
  explicit Matching(std::size_t device_groups) : taken_(device_groups) {}

  // Finds `job` one of its `choices` by an augmenting path.
  bool add(std::size_t job, const Group& choices) {
    std::vector<bool> tried(taken_.size());
    return place({job, &choices}, tried);
  }

  std::optional<std::size_t> job_of(std::size_t devices) const {
    return taken_[devices].choices == nullptr ? std::nullopt : std::optional(taken_[devices].job);
  }

 private:
  struct Seeker {
    std::size_t job = 0;
    const Group* choices = nullptr;
  };

  bool place(Seeker seeker, std::vector<bool>& tried) {
    for (const std::size_t devices : *seeker.choices) {
      if (tried[devices]) continue;
      tried[devices] = true;
      if (taken_[devices].choices != nullptr && !place(taken_[devices], tried)) continue;
      taken_[devices] = seeker;
      return true;
    }
    return false;
  }

  std::vector<Seeker> taken_;
};

// The jobs of each group of devices: the whole part of its portions, and at most one more.
std::vector<Group> round_portions(std::vector<Portion> portions, std::vector<Group> jobs, const Costs& costs) {
  std::ranges::stable_sort(portions, {}, [&](const Portion& portion) { return costs(portion.jobs, portion.devices); });
  std::vector<Group> given(costs.devices());
  std::vector<Group> split_among(jobs.size());
  for (const Portion& portion : portions) {
    Group& left = jobs[portion.jobs];
    const std::size_t whole = std::min(static_cast<std::size_t>(portion.count + kRounding), left.size());
    given[portion.devices].insert(given[portion.devices].end(), left.end() - whole, left.end());
    left.resize(left.size() - whole);
    split_among[portion.jobs].push_back(portion.devices);
  }
  Matching matching(given.size());
  for (std::size_t group = 0; group < jobs.size(); ++group) {
    for (const std::size_t job : jobs[group]) {
      if (!matching.add(job, split_among[group])) given[split_among[group].at(0)].push_back(job);  // by rounding error
    }
  }
  for (std::size_t devices = 0; devices < given.size(); ++devices) {
    if (const auto job = matching.job_of(devices)) given[devices].push_back(*job);
  }
  return given;
}

}  // namespace

Plan plan_greedily(const Costs& costs) {
  Plan plan{.queues = std::vector<Group>(costs.devices()), .method = "greedy"};
  deal(costs, first_numbers(costs.jobs()), first_numbers(costs.devices()), plan);
  return plan;
}

// Without its one extra job, a group of devices has at most the bound of work for each member, and no job of its own is
// longer than the bound. So dealing them out longest first takes at most twice the bound.
Plan plan_by_rounding(const Costs& costs, double likeness, double feasible) {
  Plan plan{.queues = std::vector<Group>(costs.devices()), .method = "linear program"};
  if (costs.jobs() == 0) return plan;
  const std::vector<Group> jobs = group_alike(costs.jobs(), costs.devices(), likeness, costs);
  const std::vector<Group> devices = group_alike(
      costs.devices(), costs.jobs(), likeness, [&](std::size_t device, std::size_t job) { return costs(job, device); });
  // A group costs what its cheapest member does, so that the program's bound is a true one.
  Costs least(jobs.size(), devices.size());
  for (std::size_t j = 0; j < jobs.size(); ++j) {
    for (std::size_t d = 0; d < devices.size(); ++d) {
      for (const std::size_t job : jobs[j]) {
        for (const std::size_t device : devices[d]) least(j, d) = std::min(least(j, d), costs(job, device));
      }
    }
  }
  Relaxation relaxation = relax(least, jobs, devices, feasible);
  plan.bound = relaxation.bound;
  const std::vector<Group> given = round_portions(std::move(relaxation.portions), jobs, least);
  for (std::size_t d = 0; d < devices.size(); ++d) deal(costs, given[d], devices[d], plan);
  return plan;
}

Plan make_plan(const Costs& costs) {
  Plan best = plan_greedily(costs);
  for (const double likeness : {kLikeness, 0.0}) {
    Plan rounded = plan_by_rounding(costs, likeness, best.seconds);
    best.bound = rounded.bound;
    if (rounded.seconds < best.seconds) best = std::move(rounded);
    if (best.seconds <= 2 * best.bound) break;
  }
  return best;
}

}  // namespace alhena::app::detail
