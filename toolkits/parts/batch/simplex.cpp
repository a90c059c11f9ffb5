// The simplex method with generalised upper bounds (Dantzig and Van Slyke, 1967). Each job has a home device, which
// takes whatever is not moved elsewhere. So the basis has a row for each device, and none for the jobs.
#include "toolkits/parts/batch/simplex.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <optional>

#include "alhena/core/base/error.hpp"
#include "alhena/core/base/split_mix.hpp"

namespace alhena::app::detail {
namespace {

using Vector = std::vector<double>;

// Parts of T. Devices start with a little random work, so that no two vertices coincide and the method cannot cycle.
constexpr double kRandomWork = 1e-10;
constexpr double kLeastGain = 1e-12;

// Added to what stands in a step's way, so that a rate which is only rounding error stops nothing.
constexpr double kNoise = 1e-14;

// Gaussian elimination. Every column but the last has two entries at most, so this takes quadratic time.
class Equations {
 public:
  explicit Equations(const std::vector<Vector>& columns) : size_(columns.size()), rows_(size_, Vector(2 * size_)) {
    for (std::size_t row = 0; row < size_; ++row) {
      for (std::size_t column = 0; column < size_; ++column) rows_[row][column] = columns[column][row];
      rows_[row][size_ + row] = 1;  // this half records the eliminations
    }
    for (std::size_t k = 0; k < size_; ++k) {
      const auto magnitude = [k](const Vector& row) { return std::abs(row[k]); };
      rows_[k].swap(*std::ranges::max_element(rows_.begin() + k, rows_.end(), {}, magnitude));
      for (std::size_t row = k + 1; row < size_; ++row) {
        const double factor = rows_[row][k] / rows_[k][k];
        for (std::size_t i = k + 1; factor != 0 && i < 2 * size_; ++i) rows_[row][i] -= factor * rows_[k][i];
      }
    }
  }

  Vector solve(const Vector& right) const {
    Vector unknowns(size_);
    for (std::size_t k = size_; k-- > 0;) {
      const double known = std::inner_product(unknowns.begin() + k + 1, unknowns.end(), &rows_[k][k + 1], 0.0);
      unknowns[k] = (std::inner_product(right.begin(), right.end(), &rows_[k][size_], 0.0) - known) / rows_[k][k];
    }
    return unknowns;
  }

  // How the last unknown falls with each entry of the right side.
  Vector prices() const {
    Vector row(rows_.back().begin() + size_, rows_.back().end());
    for (double& entry : row) entry /= -rows_.back()[size_ - 1];
    return row;
  }

 private:
  std::size_t size_;
  std::vector<Vector> rows_;
};

// A variable: how much of a job is on a device, or with kIdle, how long the device waits for the busiest.
struct Variable {
  static constexpr std::size_t kIdle = -1;
  std::size_t job;
  std::size_t device;
  bool operator==(const Variable&) const = default;
};

class Simplex {
 public:
  // At the optimum, nearly every job is where it is cheapest at some prices. Raising those of busy devices, in ever
  // smaller steps, comes near them, and a basis from there saves most of the pivots.
  Simplex(const Costs& work, const Vector& counts) : work_(work), counts_(counts), start_(work.devices()) {
    Vector prices(work.devices(), 1);
    for (double step = 0.3; step > 0.001; step *= 0.93) {
      homes_ = cheapest_devices(prices);
      const Vector loads = home_loads();
      const double mean = std::reduce(loads.begin(), loads.end()) / static_cast<double>(loads.size());
      if (unit_ == 0) unit_ = mean;
      for (std::size_t d = 0; d < prices.size(); ++d) prices[d] *= 1 + step * std::min(loads[d] / mean - 1, 1.0);
    }
    alhena::detail::SplitMix random(0);
    for (double& load : start_) load = kRandomWork * unit_ * random.fraction();
    const Vector loads = home_loads();
    for (std::size_t device = 0; device < loads.size(); ++device) basis_.push_back({Variable::kIdle, device});
    basis_.erase(basis_.begin() + (std::ranges::max_element(loads) - loads.begin()));
  }

  Relaxation solve() {
    for (std::size_t pivots = 0; pivots < 100 * (work_.jobs() + work_.devices()); ++pivots) {
      std::vector<Vector> columns;
      for (const Variable variable : basis_) columns.push_back(column_of(variable));
      columns.emplace_back(work_.devices(), -1);  // T's
      const Equations equations(columns);
      Vector values = equations.solve(home_loads());
      for (double& value : values) value = -value;
      const std::optional<Variable> entering = most_gainful(equations.prices());
      if (!entering) return solution(values);
      pivot(*entering, values, equations.solve(column_of(*entering)));
    }
    throw Error("the plan's linear program could not be solved. Use --policy fifo");
  }

 private:
  Group cheapest_devices(const Vector& prices) const {
    Group cheapest(work_.jobs());
    for (std::size_t job = 0; job < cheapest.size(); ++job) {
      double least = kNever;
      for (std::size_t device = 0; device < prices.size(); ++device) {
        const double price = work_(job, device) * prices[device];
        if (!(price < least) || work_(job, device) == kNever) continue;
        least = price;
        cheapest[job] = device;
      }
    }
    return cheapest;
  }

  Vector home_loads() const {
    Vector loads = start_;
    for (std::size_t job = 0; job < homes_.size(); ++job) loads[homes_[job]] += counts_[job] * work_(job, homes_[job]);
    return loads;
  }

  // What 1 more of the variable adds to each device's time.
  Vector column_of(Variable variable) const {
    const auto [job, device] = variable;
    Vector column(work_.devices());
    column[device] = job == Variable::kIdle ? unit_ : work_(job, device);
    if (job != Variable::kIdle) column[homes_[job]] = -work_(job, homes_[job]);
    return column;
  }

  // Nothing at the optimum.
  std::optional<Variable> most_gainful(const Vector& prices) const {
    const auto lowest = std::ranges::min_element(prices);
    if (*lowest < -kLeastGain) return Variable{Variable::kIdle, static_cast<std::size_t>(lowest - prices.begin())};
    std::optional<Variable> best;
    double most = kLeastGain * unit_;
    for (std::size_t job = 0; const std::size_t device : cheapest_devices(prices)) {
      const double gain = work_(job, homes_[job]) * prices[homes_[job]] - work_(job, device) * prices[device];
      if (gain * counts_[job] > most) std::tie(best, most) = std::pair(Variable{job, device}, gain * counts_[job]);
      ++job;
    }
    return best;
  }

  // As `entering` grows, the basis's `values` fall at these `rates`. It replaces the first to reach 0, which may be
  // what a job has at home.
  void pivot(Variable entering, const Vector& values, const Vector& rates) {
    Variable leaving = entering;
    double step = kNever;
    const auto consider = [&](Variable variable, double value, double rate) {
      const double room = (std::max(value, 0.0) + kNoise) / rate;
      if (rate > 0 && room < step) std::tie(leaving, step) = std::pair(variable, room);
    };
    std::map<std::size_t, std::pair<double, double>> away{{entering.job, {0, 1}}};  // by job: how much, and its growth
    for (std::size_t i = 0; i < basis_.size(); ++i) {
      consider(basis_[i], values[i], rates[i]);
      away[basis_[i].job].first += values[i];
      away[basis_[i].job].second -= rates[i];
    }
    away.erase(Variable::kIdle);
    for (const auto& [job, moved] : away) consider({job, homes_[job]}, counts_[job] - moved.first, moved.second);

    basis_.push_back(entering);
    if (std::erase(basis_, leaving) > 0) return;
    const auto heir = std::ranges::find(basis_, leaving.job, &Variable::job);
    homes_[leaving.job] = heir->device;
    basis_.erase(heir);
  }

  Relaxation solution(const Vector& values) const {
    Relaxation solution{.bound = values.back()};
    for (std::size_t job = 0; job < homes_.size(); ++job) solution.portions.push_back({job, homes_[job], counts_[job]});
    for (std::size_t i = 0; i < basis_.size(); ++i) {
      if (basis_[i].job == Variable::kIdle) continue;
      solution.portions[basis_[i].job].count -= values[i];
      solution.portions.push_back({basis_[i].job, basis_[i].device, values[i]});
    }
    return solution;
  }

  const Costs& work_;
  const Vector& counts_;
  Vector start_;     // each device's random work
  double unit_ = 0;  // at most T, and at least its share for one device
  Group homes_;
  std::vector<Variable> basis_;  // but for T and the homes, which leaves one fewer than the devices
};

}  // namespace

Relaxation balance(const Costs& work, const std::vector<double>& counts) { return Simplex(work, counts).solve(); }

}  // namespace alhena::app::detail
