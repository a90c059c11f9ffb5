// Single-source shortest paths: each vertex's distance, the least sum of weights on a path to it, or infinity.
//
// Delta-stepping (Meyer and Sanders, 2003): vertices relax their edges a bucket of distances at a time, so few are
// relaxed twice, and a rank follows its own edges to the end of the bucket before it tells the others. The buckets'
// width follows the work that they cause, so no spread of weights defeats it. Negative weights break that order, so a
// graph that has any goes to Bellman and Ford's method.
#pragma once

#include <algorithm>
#include <cfloat>
#include <cmath>

#include "alhena/algorithms/bellman_ford.hpp"
#include "alhena/algorithms/bfs.hpp"
#include "alhena/core/engine/bucketed_frontier.hpp"

namespace alhena {

inline constexpr Layouts kSsspLayouts{.push = true};

// A strength w has the length 1/w, so no path takes an edge of strength 0.
enum class WeightMeaning { length, strength };

struct SsspOptions {
  bool single_precision = false;  // round every sum to a float, as Gemini does. Ignored if a weight is negative
  WeightMeaning weights = WeightMeaning::length;
};

namespace detail {

ALHENA_HD inline double length_of(Weight weight, WeightMeaning meaning) {
  if (meaning == WeightMeaning::length) return weight;
  return weight > 0 ? 1 / weight : Min::identity<double>();
}

struct Relax {
  using Message = double;
  using Combine = Min;

  View<double> distance;
  SsspOptions options;

  ALHENA_HD double signal(Vertex source) const { return distance[source]; }
  ALHENA_HD double along(double so_far, Weight weight) const { return so_far + length_of(weight, options.weights); }
  void prefetch(Vertex target) const { distance.prefetch(target); }
  ALHENA_HD bool wants(Vertex target, double offer) const { return offer < distance[target]; }
  ALHENA_HD bool slot(Vertex target, double best) const {
    if (options.single_precision) best = static_cast<float>(best);  // rounding keeps order, so only the best needs it
    if (best >= distance[target]) return false;
    distance[target] = best;
    return true;
  }
};

struct DepthAsDistance {
  View<const std::uint32_t> depth;
  ALHENA_HD double operator()(Vertex vertex) const {
    return depth[vertex] == kUnreached ? Min::identity<double>() : depth[vertex];
  }
};

// A guess at the buckets' width, which errs low, since a bucket that is too wide may take in the whole graph. So where
// a few large weights make the mean, it goes by the least. Paths multiply with the degree, the hubs' most of all, so
// that is divided out twice. Equal weights need one bucket only: they reach the vertices in order, unless ranks run
// ahead of each other.
template <class Graph>
double first_width(const Graph& graph, WeightMeaning meaning) {
  const WeightSummary& weights = graph.weights();
  if (weights.greatest == 0 || (weights.least == weights.greatest && graph.communicator().size() == 1))
    return Min::identity<double>();
  const bool is_skewed = meaning == WeightMeaning::length && weights.greatest > 4 * weights.mean;
  const double typical =
      is_skewed ? std::clamp(128 * weights.least, 0x1p-50 * weights.mean, weights.mean) : weights.mean;
  const double degree = std::max(
      1.0, static_cast<double>(graph.edges()) * (graph.is_directed() ? 1 : 2) / static_cast<double>(graph.vertices()));
  const double paths = degree * std::sqrt(degree * std::max(1U, graph.max_degree()));
  return std::clamp(32 * length_of(typical, meaning) / paths, DBL_MIN, DBL_MAX);
}

template <class Graph>
void require_usable_weights(const Graph& graph, SsspOptions options) {
  const WeightSummary& weights = graph.weights();
  const bool are_strengths = options.weights == WeightMeaning::strength;
  if (are_strengths && weights.least < 0)
    throw JobError("a strength cannot be negative, but a weight is", ErrorKind::input);
  const double longest_edge = !are_strengths      ? std::max(weights.greatest, -weights.least)
                              : weights.least > 0 ? 1 / weights.least
                                                  : 0;
  const double longest = longest_edge * static_cast<double>(graph.vertices());
  if (std::isfinite(longest) && !(options.single_precision && longest > FLT_MAX)) return;
  throw JobError(are_strengths ? "the strengths are so small that a distance could overflow: rescale them"
                               : "the weights are so large that a distance could overflow: rescale them",
                 ErrorKind::input);
}

}  // namespace detail

// Throws JobError if a cycle of negative weight can be reached from the source.
template <class Engine>
VertexValues<double> sssp(Engine& engine, VertexId source, SsspOptions options = {}) {
  detail::require_usable_weights(engine.graph(), options);
  const WeightSummary& weights = engine.graph().weights();
  if (weights.least < 0) return detail::bellman_ford(engine, source).distance;
  const bool counts_hops = weights.least == 1 && weights.greatest == 1 && !options.single_precision;
  if (counts_hops && engine.communicator().size() == 1) {  // several ranks gain more from running ahead of each other
    const auto depth = detail::depths(engine, source);
    return engine.values_of(detail::DepthAsDistance{depth.view()});
  }

  auto frontier = engine.only(source);
  auto distance = engine.vertex_array(Min::identity<double>());
  engine.fill(distance, 0, frontier);
  BucketedFrontier buckets(engine, ValueOf<double>{distance.view()},
                           AdaptiveWidth{detail::first_width(engine.graph(), options.weights)});
  buckets.traverse(detail::Relax{distance.view(), options}, std::move(frontier));
  return engine.move_to_host(std::move(distance));
}

}  // namespace alhena
