// PageRank (Brin and Page, 1998): the share of its time that a random walker spends at each vertex. With probability
// `damping` it follows an outgoing edge, chosen by weight; otherwise, and always from a sink, it teleports.
//
// Ranks start at 1/n and sum to 1. Rounds are synchronous, and each is one step: the slots also total the change, and
// the rank that sinks hold for the next round. A personalised run to a tolerance starts where the walker teleports to,
// so that what it cannot reach has a rank of exactly 0. A run to a tolerance may hasten some rounds, but it ends with a
// plain one that passes the test.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <string>

#include "alhena/algorithms/pagerank_momentum.hpp"
#include "alhena/algorithms/pagerank_options.hpp"
#include "alhena/core/engine/engine.hpp"

namespace alhena {

inline constexpr Layouts kPageRankLayouts{.sweep = true};

template <class Real>
struct PageRank {
  VertexValues<Real> rank;
  std::uint64_t iterations;
};

namespace detail {

struct RankTotals {
  double change = 0;
  double in_sinks = 0;
  ALHENA_HD RankTotals operator+(RankTotals other) const { return {change + other.change, in_sinks + other.in_sinks}; }
};

template <class Real>
struct SpreadRank {
  using Message = Real;
  using Combine = Sum;
  static constexpr bool kEveryTarget = true;
  static constexpr bool kPureSignal = true;

  View<Real> rank;
  OutWeightView out_weight;
  View<const double> preference;
  double damping;
  double teleport;  // for each unit of preference

  // With no branches, the compiler vectorises both ends. A sink divides by 1, and has no edge of any weight.
  ALHENA_HD Real signal(Vertex source) const {
    const auto weight = static_cast<Real>(out_weight[source]);
    return rank[source] / (weight + static_cast<Real>(weight == 0));
  }
  ALHENA_HD Real along(Real share, Weight weight) const { return share * static_cast<Real>(weight); }
  ALHENA_HD Real score(Vertex target, Real incoming) const {
    return static_cast<Real>(damping * incoming + (preference ? teleport * preference[target] : teleport));
  }
  ALHENA_HD RankTotals slot(Vertex target, Real incoming) const {
    const double before = rank[target];
    const double after = rank[target] = score(target, incoming);
    return {std::abs(after - before), out_weight[target] == 0 ? after : 0.0};
  }
};

// The same round, but each rank goes on past its new value, away from the one that it had two rounds ago. `change` is
// still what a plain round would make. Whatever the ranks lack of 1 counts as a sink's, and so is handed out again.
template <class Real>
struct HastenRank : SpreadRank<Real> {
  View<Real> earlier;
  double stride;

  ALHENA_HD RankTotals slot(Vertex target, Real incoming) const {
    const double before = this->rank[target];
    const double plain = this->score(target, incoming);
    const double hastened = earlier[target] + stride * (plain - earlier[target]);
    const double after = this->rank[target] = static_cast<Real>(hastened > 0 ? hastened : 0);
    earlier[target] = static_cast<Real>(before);
    return {std::abs(plain - before), this->out_weight[target] == 0 ? 0.0 : -after};
  }
};

struct IsSink {
  OutWeightView out_weight;
  ALHENA_HD bool operator()(Vertex vertex) const { return out_weight[vertex] == 0; }
};

// Gives the rank that sinks then hold.
template <class Real>
struct StartAtPreference {
  View<Real> rank;
  OutWeightView out_weight;
  View<const double> preference;
  double preferences;

  ALHENA_HD double operator()(Vertex vertex) const {
    const double start = rank[vertex] = static_cast<Real>(preference[vertex] / preferences);
    return out_weight[vertex] == 0 ? start : 0.0;
  }
};

}  // namespace detail

// Throws JobError for negative weights, and for a tolerance that rounding keeps out of reach.
template <class Real = double, class Engine>
PageRank<Real> pagerank(Engine& engine, const PageRankOptions& options = {}) {
  detail::check_pagerank<Real>(engine, options);
  const auto all = engine.all_vertices();
  const auto n = static_cast<double>(all.size());
  const double damping = options.damping;
  auto rank = engine.vertex_array(static_cast<Real>(n > 0 ? 1 / n : 0));
  const auto* shares = options.personalization;
  const auto preference = shares ? engine.from_host(*shares) : typename Engine::template Array<double>();
  const double preferences = shares ? detail::total_preference(engine.communicator(), *shares) : n;

  // In exact arithmetic the change in round k is at most 2 damping^(k - 1), so later rounds would only stir rounding.
  const double enough = 10 + std::max(0.0, std::log(options.tolerance / 4) / std::log(damping));
  const auto sinks = static_cast<double>(engine.process_vertices(detail::IsSink{engine.out_weights()}, all));
  detail::RankTotals last{.change = INFINITY, .in_sinks = sinks / n};
  if (shares && !options.iterations) {
    last.in_sinks = engine.process_vertices(
        detail::StartAtPreference<Real>{rank.view(), engine.out_weights(), preference.view(), preferences}, all);
  }
  detail::Momentum momentum(options);
  typename Engine::template Array<Real> earlier;
  Loop loop(engine, rank, last);
  while (!all.empty() &&
         (options.iterations ? loop.rounds() < *options.iterations : last.change >= options.tolerance)) {
    const auto rounds = static_cast<double>(loop.rounds());
    if (!options.iterations && rounds > enough + momentum.rounds()) {
      throw JobError("after " + std::to_string(loop.rounds()) +
                         " rounds, rounding still keeps the tolerance out of reach: raise it" +
                         (sizeof(Real) < sizeof(double) ? ", or use double precision" : ""),
                     ErrorKind::argument);
    }
    const double teleport = (1 - damping + (options.sinks_teleport ? damping * last.in_sinks : 0)) / preferences;
    const detail::SpreadRank<Real> spread{rank.view(), engine.out_weights(), preference.view(), damping, teleport};
    if (const double stride = momentum.next_stride(engine, last.change); stride > 0) {
      if (momentum.rounds() == 1) earlier = engine.vertex_array(Real{0});
      last = engine.process_edges(detail::HastenRank<Real>{spread, earlier.view(), stride}, all);
      last = {std::max(last.change, options.tolerance), 1 + last.in_sinks};  // only a plain round may be the last
    } else {
      last = engine.process_edges(spread, all);
    }
    loop.end_round(Round{.done = detail::fraction_done(options, rounds + 1, last.change), .change = last.change});
  }
  return {engine.move_to_host(std::move(rank)), loop.rounds()};
}

}  // namespace alhena
