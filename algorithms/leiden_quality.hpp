// What Leiden maximises, in fixed point: weights are whole numbers of a small unit, so no sum depends on its order.
#pragma once

#include <cmath>
#include <cstdint>

#include "alhena/core/engine/keyed_step.hpp"

namespace alhena::detail {

// Both objectives are the weight within groups, less a cost for each pair of vertices in one group: a price times their
// masses. A mass is a degree for modularity, and 1 for CPM.
struct Prices {
  static constexpr double kGreatestCost = 0x1p61;

  double units_per_weight;
  double price = 0;

  ALHENA_HD std::int64_t units(Weight weight) const {
    // NOLINTNEXTLINE(bugprone-incorrect-roundings): as contract does
    return static_cast<std::int64_t>(weight * units_per_weight + 0.5);
  }

  // Converting the product keeps a compiler from fusing it with a sum, which not every device would do.
  ALHENA_HD std::int64_t cost(std::int64_t mass, std::int64_t other) const {
    const double product = price * static_cast<double>(mass) * static_cast<double>(other);
    return static_cast<std::int64_t>(product < kGreatestCost ? product : kGreatestCost);
  }
};

// A power of two that makes all the weight about 2^50 units. That total is known only within rounding, so the odd
// factor keeps round totals away from the points where the answer changes.
inline double units_per_weight(const Graph<>& graph) {
  const double total = graph.weights().mean * static_cast<double>(graph.edges()) * 1.2345678901;
  if (graph.weights().least < 0) throw JobError("leiden needs weights of 0 or more", ErrorKind::input);
  if (!std::isfinite(4 * total)) throw JobError("leiden needs weights whose sum is below 1e307", ErrorKind::input);
  return std::ldexp(1.0, 50 - std::ilogb(std::fmax(total, 0x1p-900)));
}

struct Strength {
  std::int64_t degree;  // in which a loop counts twice
  std::int64_t inner;   // the loops' part of that
};

struct Weigh {
  using Message = std::int64_t;
  Prices prices;
  int per_loop;  // a directed graph's loop comes from both directions already
  View<Strength> strength;

  ALHENA_HD static std::uint32_t key(Vertex) { return 0; }
  ALHENA_HD Message message_on(Weight weight) const { return prices.units(weight); }

  template <class Sums, class Team>
  ALHENA_HD void slot(Vertex target, const Sums& sums, Team team) const {
    if (team.member() == 0) strength[target] = {sums.sum(0) + per_loop * sums.loops(), per_loop * sums.loops()};
  }
};

template <class Engine>
auto weigh_vertices(Engine& engine, Prices prices) {
  auto strength = engine.vertex_array(Strength{});
  const Weigh weigh{prices, engine.graph().is_directed() ? 1 : 2, strength.view()};
  sum_by_key(engine, weigh, engine.all_vertices(), Direction::both);
  return strength;
}

struct MassOf {
  View<const Strength> strength;
  bool is_degree;
  ALHENA_HD std::int64_t operator()(Vertex vertex) const { return is_degree ? strength[vertex].degree : 1; }
};

// Of a graph's vertices, each taken as a community.
struct Worth {
  std::int64_t quality = 0;  // twice the objective. It is exact, and so may decide things
  double degrees = 0;
  double inner = 0;
  double squares = 0;

  ALHENA_HD Worth operator+(Worth other) const {
    return {quality + other.quality, degrees + other.degrees, inner + other.inner, squares + other.squares};
  }
  double modularity(double resolution) const {
    return degrees > 0 ? (inner - resolution * squares / degrees) / degrees : 0;
  }
};

struct Appraise {
  Prices prices;
  View<const Strength> strength;
  View<const std::int64_t> mass;

  // The floor keeps the sum from overflowing, whatever the resolution.
  ALHENA_HD Worth operator()(Vertex vertex) const {
    const Strength own = strength[vertex];
    const auto degree = static_cast<double>(own.degree);
    return {Max{}(own.inner - prices.cost(mass[vertex], mass[vertex] - 1), -1024 * own.degree), degree,
            static_cast<double>(own.inner), degree * degree};
  }
};

}  // namespace alhena::detail
