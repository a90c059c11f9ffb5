#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

#include "toolkits/parts/batch/dispatcher.hpp"
#include "toolkits/parts/batch/simplex.hpp"

namespace alhena::app::detail {
namespace {

constexpr double kSlack = 1 + 1e-6;  // the solver's tolerance

Costs costs_of(const std::vector<std::vector<double>>& rows) {
  Costs costs(rows.size(), rows[0].size());
  for (std::size_t job = 0; job < rows.size(); ++job) std::ranges::copy(rows[job], &costs(job, 0));
  return costs;
}

// Tries every assignment, but for those that are already too long.
double optimum(const Costs& costs, std::vector<double> loads, std::size_t job = 0, double best = kNever) {
  const double longest = std::ranges::max(loads);
  if (job == costs.jobs() || longest >= best) return std::min(longest, best);
  for (std::size_t device = 0; device < costs.devices(); ++device) {
    const double before = std::exchange(loads[device], loads[device] + costs(job, device));
    best = optimum(costs, loads, job + 1, best);
    loads[device] = before;
  }
  return best;
}

// By its queues alone, and kNever unless each job is in exactly one.
double length_of(const Plan& plan, const Costs& costs) {
  std::vector<int> seen(costs.jobs());
  double longest = 0;
  for (std::size_t device = 0; device < costs.devices(); ++device) {
    double load = 0;
    for (const std::size_t job : plan.queues.at(device)) {
      load += costs(job, device);
      ++seen.at(job);
    }
    longest = std::max(longest, load);
  }
  return std::ranges::count(seen, 1) == std::ssize(seen) ? longest : kNever;
}

std::size_t below(std::size_t limit) { return *rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, limit)); }

// Kinds of job on kinds of device, so that some are equal or nearly so, over any range and with some pairs ruled out.
Costs draw_costs(std::size_t most_jobs, std::size_t most_devices) {
  Costs costs(1 + below(most_jobs), 1 + below(most_devices));
  Costs kinds(1 + below(costs.jobs()), 1 + below(costs.devices()));
  const double unit = std::pow(1000, static_cast<double>(below(5)) - 2);
  const double ratio = 1.1 + static_cast<double>(below(3)) / 2;
  const double blur = static_cast<double>(below(2)) / 500;
  for (std::size_t job = 0; job < kinds.jobs(); ++job) {
    const std::size_t sure = below(kinds.devices());
    for (std::size_t device = 0; device < kinds.devices(); ++device) {
      if (device == sure || below(5) > 0) kinds(job, device) = unit * std::pow(ratio, below(12));
    }
  }
  for (std::size_t job = 0; job < costs.jobs(); ++job) {
    for (std::size_t device = 0; device < costs.devices(); ++device) {
      costs(job, device) =
          kinds(job % kinds.jobs(), device % kinds.devices()) * (1 + blur * static_cast<double>(below(10)));
    }
  }
  return costs;
}

void for_many(const std::function<void()>& property) {
  for (int round = 0; round < 8; ++round) {
    const auto shifted = [&] {
      for (int skipped = 0; skipped < round; ++skipped) below(2);  // so that each round draws other cases
      property();
    };
    ASSERT_TRUE(rc::check(shifted));
  }
}

// The portions must be a vertex, place every job, and take `least`.
void expect_balance(const Costs& work, const std::vector<double>& counts, double least) {
  const Relaxation solution = balance(work, counts);
  EXPECT_NEAR(solution.bound, least, least * 1e-8);
  EXPECT_LT(solution.portions.size(), work.jobs() + work.devices());
  std::vector<double> loads(work.devices());
  std::vector<double> left = counts;
  for (const auto& [job, device, count] : solution.portions) {
    EXPECT_GT(count, -1e-9);
    loads[device] += count * work(job, device);
    left[job] -= count;
  }
  EXPECT_NEAR(std::ranges::max(loads), least, least * 1e-8);
  for (const double count : left) EXPECT_NEAR(count, 0, 1e-9);
}

// The times are from scipy.optimize.linprog, which is HiGHS.
TEST(Simplex, FindsTheTimeThatAnotherSolverDoes) {
  expect_balance(costs_of({{2, 3, kNever}, {4, 1, 5}, {kNever, 6, 2}, {3, 3, 3}}), {3, 5, 2, 1}, 6);
  expect_balance(costs_of({{1, 1, 1}, {1, 1, 1}}), {4, 3}, 2.3333333333333335);
  expect_balance(costs_of({{5, kNever, kNever}, {1, 2, kNever}, {kNever, 1, 1}}), {2, 1, 3}, 10);
  expect_balance(costs_of({{1e-4, 3e-4, kNever, 2e-4},
                           {900, 700, 800, kNever},
                           {kNever, 12, 30, 7},
                           {45, kNever, 60, 50},
                           {0.5, 0.25, 2, 1}}),
                 {1e5, 1, 20, 4, 300}, 304.4573322286661);
  Costs work(200, 12);
  std::vector<double> counts(work.jobs());
  for (std::size_t j = 0; j < work.jobs(); ++j) {
    counts[j] = static_cast<double>(1 + j % 3);
    for (std::size_t d = 0; d < work.devices(); ++d) {
      work(j, d) = static_cast<double>(1 + (31 * j * j + 17 * d * d + 7 * j * d) % 101);
    }
  }
  expect_balance(work, counts, 294.1845174029014);
}

// By duality, the least time is the greatest that prices for the devices' time can prove. At the best prices, each
// device that is not free ties with another for some job. This tries every such choice for those that are still free.
double best_proof(const Costs& work, const std::vector<double>& counts, std::vector<double> prices) {
  const double total = std::reduce(prices.begin(), prices.end());
  double proved = 0;
  double best = 0;
  for (std::size_t job = 0; job < work.jobs(); ++job) {
    double cheapest = kNever;
    for (std::size_t device = 0; device < prices.size(); ++device) {
      if (work(job, device) == kNever) continue;
      const double price = prices[device] * work(job, device);
      cheapest = std::min(cheapest, price);
      for (std::size_t other = 0; price > 0 && other < prices.size(); ++other) {
        if (prices[other] > 0 || work(job, other) == kNever) continue;
        prices[other] = price / work(job, other);
        best = std::max(best, best_proof(work, counts, prices));
        prices[other] = 0;
      }
    }
    proved += counts[job] * cheapest;
  }
  return std::max(best, proved / total);
}

TEST(Simplex, FindsTheTimeThatBruteForceDoes) {
  for_many([] {
    const Costs work = draw_costs(4, 4);
    std::vector<double> counts(work.jobs());
    for (double& count : counts) count = static_cast<double>(1 + below(9));
    double least = 0;
    for (std::size_t first = 0; first < work.devices(); ++first) {
      std::vector<double> prices(work.devices());
      prices[first] = 1;
      least = std::max(least, best_proof(work, counts, prices));
    }
    expect_balance(work, counts, least);
  });
}

TEST(Plan, IsWithinTwiceTheBruteForceOptimumAndNoWorseThanGreedy) {
  for_many([] {
    const Costs costs = draw_costs(8, 4);
    const double best = optimum(costs, std::vector<double>(costs.devices()));
    const Plan plan = make_plan(costs);
    const double length = length_of(plan, costs);
    RC_ASSERT(length <= 2 * best * kSlack);
    RC_ASSERT(length <= length_of(plan_greedily(costs), costs) * kSlack);
    RC_ASSERT(std::abs(plan.seconds - length) <= length * 1e-9);
    RC_ASSERT(plan.bound <= best * kSlack);
  });
}

TEST(Plan, ByRoundingAloneIsWithinTwiceTheBruteForceOptimum) {
  for_many([] {
    const Costs costs = draw_costs(8, 4);
    const double best = optimum(costs, std::vector<double>(costs.devices()));
    const Plan plan = plan_by_rounding(costs, 0, best * std::pow(10, below(3)));
    RC_ASSERT(plan.bound <= best * kSlack);
    RC_ASSERT(length_of(plan, costs) <= 2 * plan.bound * kSlack);
  });
}

TEST(Plan, ByRoundingIsWithinTwiceItsBoundOnLargerBatches) {
  EXPECT_TRUE(rc::check([] {
    const Costs costs = draw_costs(60, 12);
    const double greedy = length_of(plan_greedily(costs), costs);
    const Plan plan = plan_by_rounding(costs, 0, greedy);
    RC_ASSERT(plan.bound <= greedy * kSlack);
    RC_ASSERT(length_of(plan, costs) <= 2 * plan.bound * kSlack);
  }));
}

// A knock-out: each job is a little quicker on the device where the next round will need room, and greed piles them up.
TEST(Plan, EscapesATrapForGreed) {
  constexpr std::size_t kDevices = 16;
  Costs costs(kDevices - 1, kDevices);
  std::size_t job = 0;
  for (std::size_t width = kDevices / 2; width > 0; width /= 2) {
    for (std::size_t device = 0; device < width; ++device, ++job) {
      costs(job, device) = 1 + 0.001 * static_cast<double>(width);
      costs(job, device + width) = 1.01;
    }
  }
  EXPECT_GT(length_of(plan_greedily(costs), costs), 4);
  EXPECT_LE(length_of(make_plan(costs), costs), 2 * 1.01);
}

// Each device has 100 s of jobs that are planted on it, and no job is quicker elsewhere, so 100 s is the optimum.
TEST(Plan, OfTwoThousandJobsOnThirtyDevicesIsNearAPlantedOptimum) {
  std::mt19937_64 random;
  Costs costs(2010, 30);
  for (std::size_t job = 0; job < costs.jobs(); ++job) {
    for (std::size_t device = 0; device < costs.devices(); ++device) {
      const double planted = 100.0 / 67 + (std::floor(static_cast<double>(job) / 30) - 33) / 25;
      costs(job, device) = planted * (device == job % 30 ? 1 : std::uniform_real_distribution(1.0, 3.0)(random));
    }
  }
  const Plan plan = make_plan(costs);
  EXPECT_NEAR(plan.bound, 100, 1e-4);
  EXPECT_LT(length_of(plan, costs), 104);
}

TEST(Plan, OfNothingIsEmpty) { EXPECT_EQ(make_plan(Costs(0, 2)).queues, std::vector<Group>(2)); }

TEST(Dispatcher, FirstComeFirstServedPassesOverWhatADeviceCannotHold) {
  const Costs costs = costs_of({{kNever, 1}, {5, 1}, {kNever, 9}});
  Dispatcher dispatcher(costs);
  EXPECT_EQ(dispatcher.start(0, 0), 1U);
  EXPECT_EQ(dispatcher.start(1, 0), 0U);
  dispatcher.finish(0, 5);
  EXPECT_EQ(dispatcher.start(0, 5), std::nullopt);
  dispatcher.finish(1, 6);
  EXPECT_EQ(dispatcher.start(1, 6), 2U);
}

TEST(Dispatcher, ADryDeviceTakesWorkOnlyIfThatEndsTheBatchSooner) {
  const auto taken_at = [](double cost) {
    const Costs costs = costs_of({{10, kNever}, {4, cost}});
    Dispatcher dispatcher(costs, {.queues = {{0, 1}, {}}, .seconds = 14});
    EXPECT_EQ(dispatcher.start(0, 0), 0U);
    return dispatcher.start(1, 0);
  };
  EXPECT_EQ(taken_at(13), 1U);
  EXPECT_EQ(taken_at(15), std::nullopt);
  EXPECT_EQ(taken_at(kNever), std::nullopt);
}

TEST(Dispatcher, TakesFromADeviceThatProvesSlowOrIsOverdue) {
  const Costs costs = costs_of({{1, kNever}, {1, kNever}, {1, 5}, {kNever, 1}});
  const auto begun = [&] {
    Dispatcher dispatcher(costs, {.queues = {{0, 1, 2}, {3}}, .seconds = 3});
    dispatcher.start(0, 0);
    dispatcher.start(1, 0);
    dispatcher.finish(1, 1);
    EXPECT_EQ(dispatcher.start(1, 1), std::nullopt);
    return dispatcher;
  };
  Dispatcher slow = begun();
  slow.finish(0, 6);
  EXPECT_EQ(slow.start(0, 6), 1U);
  EXPECT_EQ(slow.start(1, 6), 2U);
  EXPECT_EQ(begun().start(1, 60), 2U);
}

TEST(Dispatcher, StartsEveryJobOnceWhereItFitsHoweverWrongThePredictions) {
  EXPECT_TRUE(rc::check([] {
    const Costs costs = draw_costs(30, 5);
    Dispatcher dispatcher = below(2) == 0 ? Dispatcher(costs) : Dispatcher(costs, make_plan(costs));
    Plan done{.queues = std::vector<Group>(costs.devices())};
    std::vector<double> ends(costs.devices(), kNever);
    for (double now = 0; now < kNever;) {
      for (std::size_t device = 0; device < ends.size(); ++device) {
        const auto job = ends[device] < kNever ? std::nullopt : dispatcher.start(device, now);
        if (!job) continue;
        done.queues[device].push_back(*job);
        ends[device] = now + costs(*job, device) * static_cast<double>(below(50)) / 10;
      }
      const auto first = std::ranges::min_element(ends);
      now = std::exchange(*first, kNever);
      dispatcher.finish(first - ends.begin(), now, below(10) > 0);
    }
    RC_ASSERT(length_of(done, costs) < kNever);
  }));
}

}  // namespace
}  // namespace alhena::app::detail
