// What eigenvector centrality, Katz's and HITS share: multiplying by the adjacency matrix, until the scores settle.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string>

#include "alhena/core/engine/engine.hpp"

namespace alhena {

struct Convergence {
  double tolerance = 1e-10;                 // stop once a product would change the scores by less than this part
  std::optional<std::uint64_t> iterations;  // or after this many rounds

  // What is wrong with these, or null.
  const char* problem() const {
    return tolerance >= 1e-14 && tolerance < 1 ? nullptr : "the tolerance must be at least 1e-14, and below 1";
  }
};

namespace detail {

inline constexpr std::uint64_t kMostProducts = 100000;

struct Norms {
  double sum = 0;
  double squares = 0;
  double greatest = 0;

  ALHENA_HD static Norms of(double value) { return {value, value * value, value}; }
  ALHENA_HD Norms operator+(Norms other) const {
    return {sum + other.sum, squares + other.squares, Max{}(greatest, other.greatest)};
  }
};

// `from` may be `to`.
struct MultiplyByEdges {
  using Message = double;
  using Combine = Sum;
  static constexpr bool kEveryTarget = true;
  static constexpr bool kPureSignal = true;

  View<const double> from;
  View<double> to;
  double factor;

  ALHENA_HD double signal(Vertex source) const { return factor * from[source]; }
  ALHENA_HD double along(double value, Weight weight) const { return value * weight; }
  ALHENA_HD Norms slot(Vertex target, double total) const { return Norms::of(to[target] = total); }
};

// No score is negative, but rounding may leave one that should be 0 on either side of it.
struct ScaleScore {
  View<double> score;
  double divisor;
  ALHENA_HD Norms operator()(Vertex vertex) const {
    return Norms::of(score[vertex] = std::abs(score[vertex]) / divisor);
  }
};

enum class UnitOf { sum, length };

template <class Engine>
void scale_to_one(Engine& engine, View<double> score, UnitOf unit) {
  const Norms norms = engine.process_vertices(ScaleScore{score, 1}, engine.all_vertices());
  engine.process_vertices(ScaleScore{score, unit == UnitOf::sum ? norms.sum : std::sqrt(norms.squares)},
                          engine.all_vertices());
}

template <class Engine>
void check_product(Engine& engine, const Convergence& until, const std::string& name) {
  if (const char* problem = until.problem()) throw JobError(problem, ErrorKind::argument);
  if (engine.graph().weights().least >= 0) return;
  throw JobError(name + " cannot use negative weights: remove them, or give --unweighted", ErrorKind::input);
}

// A factor that makes the greatest weight 1, so that no product overflows or vanishes.
template <class Engine>
double weight_factor(Engine& engine) {
  return 1 / std::clamp(engine.graph().weights().greatest, 1e-300, 1e300);
}

// Whether to run another round. Throws JobError once there have been too many to hope for an end.
inline bool goes_on(const Convergence& until, std::uint64_t rounds, double change) {
  if (until.iterations) return rounds < *until.iterations;
  if (change <= until.tolerance) return false;
  if (rounds < kMostProducts) return true;
  throw JobError("the scores have not settled after " + std::to_string(rounds) +
                     " rounds: raise --tolerance, or give --iterations",
                 ErrorKind::argument);
}

// The round after `rounds` others. The change falls by about the same factor in each.
inline Round product_round(const Convergence& until, std::uint64_t rounds, double change) {
  const double done = until.iterations ? static_cast<double>(rounds + 1) / static_cast<double>(*until.iterations)
                      : change <= until.tolerance
                          ? 1
                          : std::clamp(std::log(change) / std::log(until.tolerance), 0.0, 0.999);
  return Round{.done = done, .change = change};
}

}  // namespace detail
}  // namespace alhena
