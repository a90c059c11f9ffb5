// One month of OpenRank, X-lab's measure of influence, on the bipartite graph of developers and repositories, whose
// weights are points. Each vertex keeps a share r of the value that it starts with, and takes the rest from others:
//
//   value = r * start + (1 - r) * incoming
//
// A vertex sends 95% of its value along its edges, by weight, and 5% to a background vertex, which starts with nothing
// and sends evenly to all. At the end the background's own value is shared out evenly too.
//
// The background needs no edges: its value follows from the total, which the slots add up. Each round shrinks the error
// to 0.7 of itself or less.
#pragma once

#include <cmath>
#include <cstdint>

#include "alhena/algorithms/openrank_start.hpp"
#include "alhena/core/engine/engine.hpp"

namespace alhena {

inline constexpr Layouts kOpenRankLayouts{.sweep = true};

struct OpenRankOptions {
  double tolerance = 1e-10;  // stop once a round changes the values by no more than this part of their sum
};

namespace detail {

inline constexpr double kToBackground = 0.05;
inline constexpr double kKeptByBackground = 0.15;

// By then only rounding is left.
inline constexpr std::uint64_t kMostOpenRankRounds = 120;

struct OpenRankTotals {
  double change = 0;
  double value = 0;
  ALHENA_HD OpenRankTotals operator+(OpenRankTotals other) const {
    return {change + other.change, value + other.value};
  }
};

struct SpreadOpenRank {
  using Message = double;
  using Combine = Sum;
  static constexpr bool kEveryTarget = true;
  static constexpr bool kPureSignal = true;

  View<double> value;
  View<const OpenRankTerms> terms;
  OutWeightView points;
  double from_background;

  ALHENA_HD double signal(Vertex source) const {
    return points[source] > 0 ? (1 - kToBackground) * value[source] / points[source] : 0;
  }
  ALHENA_HD double along(double per_point, Weight weight) const { return per_point * weight; }
  ALHENA_HD OpenRankTotals slot(Vertex target, double incoming) const {
    const double before = value[target];
    value[target] = terms[target].kept + terms[target].taken * (incoming + from_background);
    return {std::abs(value[target] - before), value[target]};
  }
};

}  // namespace detail

// `vertices` covers this rank's. Throws JobError for a directed graph, and for negative weights.
template <class Engine>
VertexValues<double> openrank(Engine& engine, const VertexValues<OpenRankVertex>& vertices,
                              const OpenRankOptions& options = {}) {
  if (engine.graph().is_directed()) throw JobError("OpenRank needs an undirected graph", ErrorKind::input);
  if (engine.graph().has_edge_data() && engine.graph().weights().least < 0) {
    throw JobError("OpenRank cannot use negative weights", ErrorKind::input);
  }
  const auto all = engine.all_vertices();
  const auto from_background = [n = static_cast<double>(all.size())](double total) {
    return (1 - detail::kKeptByBackground) * detail::kToBackground * total / n;
  };
  const auto given = engine.from_host(vertices);
  auto terms = engine.vertex_array(detail::OpenRankTerms{});
  auto value = engine.vertex_array(0.0);
  double total = engine.process_vertices(
      detail::StartOpenRank{given.view(), engine.out_weights(), terms.view(), value.view()}, all);

  for (std::uint64_t round = 1; !all.empty() && round <= detail::kMostOpenRankRounds; ++round) {
    const detail::OpenRankTotals totals = engine.process_edges(
        detail::SpreadOpenRank{value.view(), terms.view(), engine.out_weights(), from_background(total)}, all);
    total = totals.value;
    engine.end_round(Round{.number = round, .change = totals.change});
    if (totals.change <= options.tolerance * total) break;
  }
  VertexValues<double> result = engine.move_to_host(std::move(value));
  for (double& each : result.values) each += from_background(total);
  return result;
}

}  // namespace alhena
