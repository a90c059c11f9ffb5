// One shortest path from a source to a target. Of several, it is one with the fewest edges, and each of its vertices is
// entered from the smallest id that allows.
//
// An edge is on a shortest path if it adds just the difference of its ends' distances (Ford, 1956). Going back along
// any such edge could circle for ever where weights are 0, so a breadth-first search over them chooses the parents.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "alhena/algorithms/sssp.hpp"

namespace alhena {

// Empty if there is no path.
struct ShortestPath {
  std::vector<VertexId> vertices;  // from the source to the target
  std::vector<double> distances;   // of each from the source
};

namespace detail {

struct Arrival {
  double distance;
  VertexId from;
  friend constexpr bool operator==(const Arrival&, const Arrival&) = default;
};

struct Earliest {
  static constexpr bool kIdempotent = true;
  ALHENA_HD static constexpr Arrival identity() { return {Min::identity<double>(), kNoParent}; }
  ALHENA_HD Arrival operator()(const Arrival& a, const Arrival& b) const {
    return b.distance < a.distance || (b.distance == a.distance && b.from < a.from) ? b : a;
  }
};

struct FollowShortest {
  using Message = Arrival;
  using Combine = Earliest;

  View<Arrival> taken;
  View<const double> shortest;  // empty if all edges are equally long, so that a vertex's first arrival is its best
  IdView id;
  WeightMeaning meaning;

  ALHENA_HD Arrival signal(Vertex source) const { return {taken[source].distance, id[source]}; }
  ALHENA_HD Arrival along(Arrival so_far, Weight weight) const {
    return {so_far.distance + length_of(weight, meaning), so_far.from};
  }
  ALHENA_HD bool wants(Vertex target, Arrival offer) const {
    return offer.distance < taken[target].distance && (!shortest || offer.distance == shortest[target]);
  }
  ALHENA_HD bool slot(Vertex target, Arrival best) const {
    if (!wants(target, best)) return false;
    taken[target] = best;
    return true;
  }
};

// The tree reaches as far as the target. No weight is negative.
template <class Engine>
PathTree search_towards(Engine& engine, VertexId source, const typename Engine::Frontier& target, SsspOptions options) {
  typename Engine::template Array<double> shortest;
  if (engine.graph().weights().least < engine.graph().weights().greatest) {
    shortest = engine.from_host(sssp(engine, source, options));
  }
  auto taken = engine.vertex_array(Earliest::identity());
  const DistanceOf<Arrival> distance{taken.view()};
  const auto has_arrived = [&] { return engine.process_vertices(distance, target, Min{}) < Min::identity<double>(); };
  auto frontier = engine.only(source);
  engine.fill(taken, Arrival{0, kNoParent}, frontier);
  for (std::uint64_t round = 1; !frontier.empty() && !has_arrived(); ++round) {
    frontier =
        engine.process_edges(FollowShortest{taken.view(), shortest.view(), engine.ids(), options.weights}, frontier);
    engine.end_round(Round{.number = round, .active = frontier.size()});
  }
  return {engine.values_of(distance), engine.values_of(ParentOf<Arrival>{taken.view()})};
}

}  // namespace detail

// Every rank gets the whole path. Throws JobError if a cycle of negative weight can be reached from the source.
template <class Engine>
ShortestPath shortest_path(Engine& engine, VertexId source, VertexId target,
                           WeightMeaning weights = WeightMeaning::length) {
  const SsspOptions options{.weights = weights};
  detail::require_usable_weights(engine.graph(), options);
  const auto goal = engine.only(target);
  const detail::PathTree tree = engine.graph().weights().least < 0
                                    ? detail::bellman_ford(engine, source)
                                    : detail::search_towards(engine, source, goal, options);
  ShortestPath path;
  for (VertexId vertex = target; vertex != detail::kNoParent;) {
    detail::Arrival arrival = detail::Earliest::identity();
    if (engine.graph().owned().contains(vertex)) arrival = {tree.distance[vertex], tree.parent[vertex]};
    arrival = engine.communicator().all_reduce(arrival, detail::Earliest{});
    if (arrival.distance == Min::identity<double>()) return {};
    path.vertices.push_back(vertex);
    path.distances.push_back(arrival.distance);
    vertex = arrival.from;
  }
  std::ranges::reverse(path.vertices);
  std::ranges::reverse(path.distances);
  return path;
}

}  // namespace alhena
