// Shortest paths where weights may be negative: every vertex whose distance fell relaxes its edges, until none falls
// (Bellman, 1958).
//
// With a negative cycle that never happens, and waiting n rounds to be sure could take hours. But once the distances
// have gone round such a cycle, the vertices' parents form one too, and no other cause makes them. So the parents are
// checked at doubling intervals.
//
// Rounding must not make a cycle negative, whether in a sum or in the weights themselves: as doubles, 0.1, 0.7 and -0.8
// add up to less than 0. So paths are compared by an upper bound of their length, which allows for both.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>

#include "alhena/core/engine/addressed.hpp"

namespace alhena::detail {

inline constexpr VertexId kNoParent = Min::identity<VertexId>();

// How far rounding may have moved a number, as a share of it.
inline constexpr double kDoubleRounding = 0x1p-52;
inline constexpr double kFloatRounding = 0x1p-24;

// A sum with twice a double's digits (Dekker, 1971), which is rounded up where those do not suffice.
struct UpperBound {
  double high = 0;
  double low = 0;
  friend constexpr bool operator==(const UpperBound&, const UpperBound&) = default;

  ALHENA_HD static UpperBound exact_sum(double a, double b) {
    const double sum = a + b;
    const double b_in_sum = sum - a;
    return {sum, (a - (sum - b_in_sum)) + (b - b_in_sum)};
  }
  ALHENA_HD UpperBound plus(double term) const {
    const UpperBound head = exact_sum(high, term);
    const UpperBound tail = exact_sum(head.low, low);
    return exact_sum(head.high, tail.low > 0 ? tail.high + std::fabs(tail.high) * kDoubleRounding : tail.high);
  }
  ALHENA_HD bool is_below(const UpperBound& other) const {
    return high == other.high ? low < other.low : high < other.high;
  }
};

struct Offer {
  UpperBound bound;
  double distance;
  VertexId from;
  friend constexpr bool operator==(const Offer&, const Offer&) = default;
};

struct BestOffer {
  static constexpr bool kIdempotent = true;
  ALHENA_HD static constexpr Offer identity() {
    return {{Min::identity<double>()}, Min::identity<double>(), kNoParent};
  }
  ALHENA_HD Offer operator()(const Offer& a, const Offer& b) const {
    if (!(a.bound == b.bound)) return b.bound.is_below(a.bound) ? b : a;
    return b.from < a.from || (b.from == a.from && b.distance < a.distance) ? b : a;
  }
};

struct RelaxWithParents {
  using Message = Offer;
  using Combine = BestOffer;

  View<Offer> taken;
  IdView id;
  double rounding;

  ALHENA_HD Offer signal(Vertex source) const { return {taken[source].bound, taken[source].distance, id[source]}; }
  ALHENA_HD Offer along(Offer offer, Weight weight) const {
    const bool is_exact = weight == std::trunc(weight) && std::fabs(weight) <= 0x1p53;
    const double doubt = is_exact ? 0 : std::fabs(weight) * rounding;
    return {offer.bound.plus(weight).plus(doubt), offer.distance + weight, offer.from};
  }
  ALHENA_HD bool slot(Vertex target, Offer best) const {
    if (!best.bound.is_below(taken[target].bound)) return false;
    taken[target] = best;
    return true;
  }
};

// Copies the entry, and chooses the vertex if it names another.
template <class Function>
struct CopyAncestor {
  View<VertexId> to;
  Function ancestor_of;
  ALHENA_HD bool operator()(Vertex vertex) const { return (to[vertex] = ancestor_of(vertex)) != kNoParent; }
};

// These read any struct that has a `distance` and a `from`.
template <class Arrival>
struct DistanceOf {
  View<const Arrival> taken;
  ALHENA_HD double operator()(Vertex vertex) const { return taken[vertex].distance; }
};

template <class Arrival>
struct ParentOf {
  View<const Arrival> taken;
  ALHENA_HD VertexId operator()(Vertex vertex) const { return taken[vertex].from; }
};

// Each jump doubles how far up an ancestor is. Whoever still has one beyond `longest` steps is on, or below, a cycle.
template <class Engine>
bool has_cycle(Engine& engine, ParentOf<Offer> parent, VertexId longest) {
  auto ancestor = engine.vertex_array(kNoParent);
  const ValueOf<VertexId> known{ancestor.view()};
  auto climbing = engine.select(CopyAncestor<ParentOf<Offer>>{ancestor.view(), parent}, engine.all_vertices());
  for (VertexId steps = 1; steps < longest && !climbing.empty(); steps *= 2) {
    fetch(engine, ancestor.view(), ancestor.view(), known, climbing);
    climbing = engine.select(CopyAncestor<ValueOf<VertexId>>{ancestor.view(), known}, climbing);
  }
  return !climbing.empty();
}

// A shortest path to each vertex that has one.
struct PathTree {
  VertexValues<double> distance;
  VertexValues<VertexId> parent;
};

template <class Engine>
PathTree bellman_ford(Engine& engine, VertexId source, double rounding = kDoubleRounding) {
  constexpr std::uint64_t kFirstCheck = 16;
  const VertexId n = engine.graph().vertices();
  auto frontier = engine.only(source);
  auto taken = engine.vertex_array(BestOffer::identity());
  const ParentOf<Offer> parent{taken.view()};
  engine.fill(taken, Offer{UpperBound{}, 0, kNoParent}, frontier);
  for (std::uint64_t round = 1;; ++round) {
    frontier = engine.process_edges(RelaxWithParents{taken.view(), engine.ids(), rounding}, frontier);
    engine.end_round(Round{.number = round, .active = frontier.size()});
    if (frontier.empty()) return {engine.values_of(DistanceOf<Offer>{taken.view()}), engine.values_of(parent)};
    if (round >= n || (round >= kFirstCheck && std::has_single_bit(round) && has_cycle(engine, parent, n))) break;
  }
  // Weights that are all floats may have been rounded to those, as in Gemini's files.
  if (engine.graph().has_float_weights() && rounding < kFloatRounding)
    return bellman_ford(engine, source, kFloatRounding);
  throw JobError(
      engine.graph().is_directed()
          ? "a negative cycle can be reached from the source, so there are no shortest paths"
          : "a negative cycle can be reached from the source: in an undirected graph, any negative edge is one",
      ErrorKind::input);
}

}  // namespace alhena::detail
