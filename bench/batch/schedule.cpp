// Times the planner, and simulates batches under the real planner and dispatcher. See docs/batch.md.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <string>

#include "alhena/app/program.hpp"
#include "bench/batch/cluster_model.hpp"
#include "toolkits/parts/batch/dispatcher.hpp"

namespace {

using namespace alhena;
using namespace alhena::app::detail;
using bench::Sizes;

constexpr app::About kAbout{"schedule", "plan|simulate [options]",
                            "plan      measures the time to plan 2,000 jobs on 30 devices\n"
                            "simulate  compares the plan with first come, first served, on a model of 10 GPU nodes",
                            "build/bench/batch/schedule simulate --trials 20"};

std::string median_and_range(std::vector<double> values, int decimals) {
  std::ranges::sort(values);
  return fmt::format("{0:.{3}f} ({1:.{3}f} to {2:.{3}f})", values[values.size() / 2], values.front(), values.back(),
                     decimals);
}

// Every cost is drawn by itself, so that no two jobs or devices are alike: the largest program.
Costs unrelated_costs(std::mt19937_64& random) {
  Costs costs(2000, 30);
  for (std::size_t job = 0; job < costs.jobs(); ++job) {
    for (std::size_t device = 0; device < costs.devices(); ++device) {
      costs(job, device) = std::uniform_real_distribution(1.0, 100.0)(random);
    }
  }
  return costs;
}

void time_plans(std::uint64_t trials, app::Console& console) {
  console.print("| 2,000 jobs on 30 devices | seconds to plan | plan over its lower bound | greedy over that bound |");
  console.print("|---|---|---|---|");
  const auto measure = [&](std::string_view name, const auto& draw) {
    std::vector<double> seconds;
    std::vector<double> planned;
    std::vector<double> greedy;
    for (std::uint64_t trial = 0; trial < trials; ++trial) {
      std::mt19937_64 random(trial);
      const Costs costs = draw(random);
      const alhena::detail::Stopwatch watch;
      const Plan plan = make_plan(costs);
      seconds.push_back(watch.seconds());
      planned.push_back(plan.seconds / plan.bound);
      greedy.push_back(plan_greedily(costs).seconds / plan.bound);
    }
    console.print(fmt::format("| {} | {} | {} | {} |", name, median_and_range(seconds, 2), median_and_range(planned, 2),
                              median_and_range(greedy, 2)));
  };
  measure("predicted costs", [](auto& random) {
    return bench::draw_workload({Sizes::spread, true, 0.3}, 2000, random).predicted;
  });
  measure("the same, each off by 10%", [](auto& random) {
    return bench::draw_workload({Sizes::spread, true, 0.3}, 2000, random).actual;
  });
  measure("independent costs", unrelated_costs);
}

// When the last job ends.
double simulate(const Costs& actual, Dispatcher dispatcher) {
  std::vector<double> ends(actual.devices(), kNever);
  for (double now = 0;;) {
    for (std::size_t device = 0; device < ends.size(); ++device) {
      if (ends[device] < kNever) continue;
      if (const auto job = dispatcher.start(device, now)) ends[device] = now + actual(*job, device);
    }
    const auto first = std::ranges::min_element(ends);
    if (*first == kNever) return now;
    now = std::exchange(*first, kNever);
    dispatcher.finish(first - ends.begin(), now);
  }
}

// The percentages of first come, first served's time that the plan saves, from 1,000 jobs up to 2,000.
std::vector<double> savings(const bench::Scenario& scenario, std::uint64_t trials, bool is_limit) {
  std::vector<double> saved;
  for (std::uint64_t trial = 0; trial < trials; ++trial) {
    std::mt19937_64 random(trial);
    const auto [predicted, actual] = bench::draw_workload(scenario, 1000 + 250 * (trial % 5), random);
    const Plan plan = make_plan(predicted);
    const double seconds = is_limit ? plan.bound : simulate(actual, {predicted, plan});
    saved.push_back(100 - 100 * seconds / simulate(actual, Dispatcher(predicted)));
  }
  return saved;
}

void compare_policies(std::uint64_t trials, app::Console& console) {
  console.print("A simulation. Percent of first come, first served's time saved: the median, and the range.");
  console.print("| sizes | devices | exact predictions | error 0.3 | error 0.6 | the most, if exact |");
  console.print("|---|---|---|---|---|---|");
  for (const auto& [sizes, name] :
       {std::pair{Sizes::growing, "growing"}, {Sizes::spread, "spread"}, {Sizes::alike, "alike"}}) {
    for (const bool uses_cpus : {true, false}) {
      std::string row = fmt::format("| {} | 20 GPUs{} |", name, uses_cpus ? ", 10 CPUs" : "");
      for (const auto& [error, is_limit] : {std::pair{0.0, false}, {0.3, false}, {0.6, false}, {0.0, true}}) {
        row += fmt::format(" {} |", median_and_range(savings({sizes, uses_cpus, error}, trials, is_limit), 0));
      }
      console.print(row);
    }
  }
}

}  // namespace

int main(int argc, char** argv) {
  std::string task;
  std::uint64_t trials = 25;
  const auto declare = [&](app::Options& options) {
    options.argument("plan or simulate", task);
    options.count("trials", "N", trials, 1, "workloads to draw for each figure (25)");
  };
  return app::run_program(argc, argv, kAbout, declare, [&](const Communicator&, app::Console& console) {
    (app::parse_choice(task, {"plan", "simulate"}) == 0 ? time_plans : compare_policies)(trials, console);
  });
}
