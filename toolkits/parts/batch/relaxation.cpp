#include "toolkits/parts/batch/relaxation.hpp"

#include <algorithm>

#include "toolkits/parts/batch/simplex.hpp"

namespace alhena::app::detail {
namespace {

constexpr double kNegligible = 1e-7;  // of a job

// The bound is the time alone, given that no cost above `longest` is used.
Relaxation solve(const Costs& costs, const std::vector<Group>& jobs, const std::vector<Group>& devices,
                 double longest) {
  Costs work(jobs.size(), devices.size());
  std::vector<double> counts(jobs.size());
  for (std::size_t j = 0; j < jobs.size(); ++j) {
    counts[j] = static_cast<double>(jobs[j].size());
    for (std::size_t d = 0; d < devices.size(); ++d) {
      if (costs(j, d) <= longest) work(j, d) = costs(j, d) / static_cast<double>(devices[d].size());
    }
  }
  Relaxation solution = balance(work, counts);
  std::erase_if(solution.portions, [](const Portion& portion) { return portion.count < kNegligible; });
  return solution;
}

// The costs in order, from the least that lets every job run somewhere, up to `feasible`.
std::vector<double> thresholds_of(const Costs& costs, double feasible) {
  std::vector<double> all;
  double least = 0;
  for (std::size_t job = 0; job < costs.jobs(); ++job) {
    for (std::size_t device = 0; device < costs.devices(); ++device) all.push_back(costs(job, device));
    least = std::max(least, *std::min_element(all.end() - costs.devices(), all.end()));
  }
  std::erase_if(all, [&](double cost) { return cost < least || cost > feasible; });
  std::ranges::sort(all);
  all.erase(std::unique(all.begin(), all.end()), all.end());
  return all;
}

}  // namespace

// The program's time falls as the threshold on costs rises, so the least of their maximum is found by bisection. The
// threshold matters only where it passes a cost, which makes the search exact.
Relaxation relax(const Costs& costs, const std::vector<Group>& jobs, const std::vector<Group>& devices,
                 double feasible) {
  const std::vector<double> thresholds = thresholds_of(costs, feasible);
  Relaxation best{.bound = kNever};
  auto low = thresholds.begin();
  auto high = thresholds.end();
  for (auto trial = high - 1; low < high; trial = low + (high - low) / 2) {
    Relaxation solution = solve(costs, jobs, devices, *trial);
    const double time = solution.bound;
    double longest = 0;
    for (const Portion& portion : solution.portions) longest = std::max(longest, costs(portion.jobs, portion.devices));
    solution.bound = std::max(time, longest);
    if (solution.bound < best.bound) best = std::move(solution);

    // No lower threshold gives less than `time`, and none gives less than itself.
    high = std::lower_bound(low, high, best.bound);
    low = std::min(high, longest <= time ? trial + 1 : std::max(low + 1, std::upper_bound(low, high, time)) - 1);
  }
  return best;
}

}  // namespace alhena::app::detail
