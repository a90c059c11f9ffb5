#include "toolkits/parts/batch/relaxation.hpp"

#include <glpk.h>

#include <algorithm>
#include <array>
#include <memory>
#include <numeric>

#include "alhena/core/base/error.hpp"

namespace alhena::app::detail {
namespace {

constexpr double kNegligible = 1e-9;  // of a job

// Minimise T, where each group's portions add up to its jobs, and each group of devices has at most T of work for each
// member. GLPK numbers from 1: the rows are the job groups and then the device groups, and the columns are the
// portions and then T. Times are in units of `feasible`, since GLPK's tolerances are absolute.
class Program {
 public:
  Program(const Costs& costs, const std::vector<Group>& jobs, const std::vector<Group>& devices, double feasible)
      : costs_(costs), jobs_(jobs), devices_(devices), unit_(feasible) {
    glp_prob* const program = program_.get();
    const auto row_of = [&](std::size_t device) { return static_cast<int>(jobs.size() + device + 1); };
    glp_add_rows(program, row_of(devices.size() - 1));
    for (std::size_t device = 0; device < devices.size(); ++device) {
      glp_set_row_bnds(program, row_of(device), GLP_UP, 0, 0);
    }
    for (std::size_t job = 0; job < jobs.size(); ++job) {
      const auto count = static_cast<double>(jobs[job].size());
      glp_set_row_bnds(program, static_cast<int>(job + 1), GLP_FX, count, count);
      for (std::size_t device = 0; device < devices.size(); ++device) {
        if (costs(job, device) > feasible) continue;
        const std::array rows{0, static_cast<int>(job + 1), row_of(device)};
        const std::array values{0.0, 1.0, costs(job, device) / unit_ / static_cast<double>(devices[device].size())};
        glp_set_mat_col(program, glp_add_cols(program, 1), 2, rows.data(), values.data());
        columns_.push_back({job, device, 0});
      }
    }
    std::vector<int> rows{0};
    for (std::size_t device = 0; device < devices.size(); ++device) rows.push_back(row_of(device));
    const int time = glp_add_cols(program, 1);
    glp_set_mat_col(program, time, static_cast<int>(devices.size()), rows.data(),
                    std::vector<double>(rows.size(), -1).data());
    glp_set_col_bnds(program, time, GLP_LO, 0, 0);
    glp_set_obj_coef(program, time, 1);
  }

  // The bound is T alone, given that no cost above `longest` is used.
  Relaxation solve(double longest) {
    glp_prob* const program = program_.get();
    for (int column = 1; const Portion& portion : columns_) {
      glp_set_col_bnds(program, column++, cost_of(portion) <= longest ? GLP_LO : GLP_FX, 0, 0);
    }
    choose_basis(longest);
    glp_smcp settings;
    glp_init_smcp(&settings);
    settings.msg_lev = GLP_MSG_OFF;
    if (glp_simplex(program, &settings) != 0 || glp_get_status(program) != GLP_OPT) {
      throw Error("GLPK could not solve the plan's linear program. Use --policy fifo");
    }
    Relaxation solution{.bound = glp_get_obj_val(program) * unit_};
    for (int column = 1; Portion portion : columns_) {
      portion.count = glp_get_col_prim(program, column++);
      if (portion.count > kNegligible && cost_of(portion) <= longest) solution.portions.push_back(portion);
    }
    return solution;
  }

  double cost_of(const Portion& portion) const { return costs_(portion.jobs, portion.devices); }

  // The costs in the program, from the least that lets every job run somewhere, in order.
  std::vector<double> thresholds() const {
    std::vector<double> all;
    for (const Portion& portion : columns_) all.push_back(cost_of(portion));
    double least = 0;
    const std::vector<double> equal(devices_.size(), 1);
    for (const std::size_t column : cheapest_columns(equal, kNever)) least = std::max(least, all[column]);
    std::erase_if(all, [&](double cost) { return cost < least; });
    std::ranges::sort(all);
    all.erase(std::unique(all.begin(), all.end()), all.end());
    return all;
  }

 private:
  // For each group of jobs, the allowed column whose cost is least at these prices for the devices' time.
  std::vector<std::size_t> cheapest_columns(const std::vector<double>& prices, double longest) const {
    std::vector<std::size_t> cheapest(jobs_.size());
    std::vector<double> least(jobs_.size(), kNever);
    for (std::size_t column = 0; column < columns_.size(); ++column) {
      const Portion& portion = columns_[column];
      const double price = cost_of(portion) * prices[portion.devices];
      if (cost_of(portion) > longest || price >= least[portion.jobs]) continue;
      least[portion.jobs] = price;
      cheapest[portion.jobs] = column;
    }
    return cheapest;
  }

  // At the optimum, nearly every job is where it is cheapest at some prices. Raising those of busy devices, in ever
  // smaller steps, comes near them, and a basis from there saves most of the pivots.
  void choose_basis(double longest) {
    std::vector<double> prices(devices_.size(), 1);
    for (double step = 0.3; step > 0.001; step *= 0.93) {
      std::vector<double> loads(devices_.size());
      for (const std::size_t column : cheapest_columns(prices, longest)) {
        const Portion& portion = columns_[column];
        loads[portion.devices] += cost_of(portion) * static_cast<double>(jobs_[portion.jobs].size()) /
                                  static_cast<double>(devices_[portion.devices].size());
      }
      const double mean = std::reduce(loads.begin(), loads.end()) / static_cast<double>(loads.size());
      for (std::size_t d = 0; d < prices.size(); ++d) prices[d] *= 1 + step * std::min(loads[d] / mean - 1, 1.0);
    }
    glp_std_basis(program_.get());
    for (const std::size_t column : cheapest_columns(prices, longest)) {
      glp_set_col_stat(program_.get(), static_cast<int>(column + 1), GLP_BS);
      glp_set_row_stat(program_.get(), static_cast<int>(columns_[column].jobs + 1), GLP_NS);
    }
  }

  const Costs& costs_;
  const std::vector<Group>& jobs_;
  const std::vector<Group>& devices_;
  double unit_;
  std::vector<Portion> columns_;
  std::unique_ptr<glp_prob, void (*)(glp_prob*)> program_{glp_create_prob(), glp_delete_prob};
};

}  // namespace

// The program's time falls as the threshold on costs rises, so the least of their maximum is found by bisection. The
// threshold matters only where it passes a cost, which makes the search exact.
Relaxation relax(const Costs& costs, const std::vector<Group>& jobs, const std::vector<Group>& devices,
                 double feasible) {
  Program program(costs, jobs, devices, feasible);
  const std::vector<double> thresholds = program.thresholds();
  Relaxation best{.bound = kNever};
  auto low = thresholds.begin();
  auto high = thresholds.end();
  for (auto trial = high - 1; low < high; trial = low + (high - low) / 2) {
    Relaxation solution = program.solve(*trial);
    const double time = solution.bound;
    double longest = 0;
    for (const Portion& portion : solution.portions) longest = std::max(longest, program.cost_of(portion));
    solution.bound = std::max(time, longest);
    if (solution.bound < best.bound) best = std::move(solution);

    // No lower threshold gives less than `time`, and none gives less than itself.
    high = std::lower_bound(low, high, best.bound);
    low = std::min(high, longest <= time ? trial + 1 : std::max(low + 1, std::upper_bound(low, high, time)) - 1);
  }
  return best;
}

}  // namespace alhena::app::detail
