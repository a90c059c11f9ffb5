// Shortest paths where weights may be negative: every vertex whose distance fell relaxes its edges, until none falls.
//
// With a negative cycle that never happens, and waiting n rounds to be sure could take hours. But once the distances
// have gone round such a cycle, the vertices' parents form one too, and no other cause makes them. So the parents are
// checked at doubling intervals.
#pragma once

#include <bit>
#include <cstdint>

#include "alhena/core/engine/addressed.hpp"

namespace alhena::detail {

inline constexpr VertexId kNoParent = Min::identity<VertexId>();

struct Offer {
  double distance;
  VertexId from;
  friend constexpr bool operator==(const Offer&, const Offer&) = default;
};

struct BestOffer {
  static constexpr bool kIdempotent = true;
  ALHENA_HD static constexpr Offer identity() { return {Min::identity<double>(), kNoParent}; }
  ALHENA_HD Offer operator()(const Offer& a, const Offer& b) const {
    return b.distance < a.distance || (b.distance == a.distance && b.from < a.from) ? b : a;
  }
};

struct RelaxWithParents {
  using Message = Offer;
  using Combine = BestOffer;

  View<double> distance;
  View<VertexId> parent;
  IdView id;

  ALHENA_HD Offer signal(Vertex source) const { return {distance[source], id[source]}; }
  ALHENA_HD Offer along(Offer offer, Weight weight) const { return {offer.distance + weight, offer.from}; }
  ALHENA_HD bool slot(Vertex target, Offer best) const {
    if (best.distance >= distance[target]) return false;
    distance[target] = best.distance;
    parent[target] = best.from;
    return true;
  }
};

// Copies the entry, and chooses the vertex if it names another.
struct CopyAncestor {
  View<VertexId> to;
  View<const VertexId> from;
  ALHENA_HD bool operator()(Vertex vertex) const { return (to[vertex] = from[vertex]) != kNoParent; }
};

// Each jump doubles how far up an ancestor is. Whoever still has one beyond `longest` steps is on, or below, a cycle.
template <class Engine>
bool has_cycle(Engine& engine, View<const VertexId> parent, VertexId longest) {
  auto ancestor = engine.vertex_array(kNoParent);
  auto climbing = engine.select(CopyAncestor{ancestor.view(), parent}, engine.all_vertices());
  for (VertexId steps = 1; steps < longest && !climbing.empty(); steps *= 2) {
    fetch(engine, ancestor.view(), ancestor.view(), ValueOf<VertexId>{ancestor.view()}, climbing);
    climbing = engine.select(CopyAncestor{ancestor.view(), ancestor.view()}, climbing);
  }
  return !climbing.empty();
}

template <class Engine>
VertexValues<double> bellman_ford(Engine& engine, VertexId source) {
  constexpr std::uint64_t kFirstCheck = 16;
  const VertexId n = engine.graph().vertices();
  auto frontier = engine.only(source);
  auto distance = engine.vertex_array(Min::identity<double>());
  auto parent = engine.vertex_array(kNoParent);
  engine.fill(distance, 0, frontier);
  for (std::uint64_t round = 1;; ++round) {
    frontier = engine.process_edges(RelaxWithParents{distance.view(), parent.view(), engine.ids()}, frontier);
    engine.end_round(Round{.number = round, .active = frontier.size()});
    if (frontier.empty()) return engine.move_to_host(std::move(distance));
    if (round >= n || (round >= kFirstCheck && std::has_single_bit(round) && has_cycle(engine, parent.view(), n))) {
      throw JobError(
          engine.graph().is_directed()
              ? "a negative cycle can be reached from the source, so there are no shortest paths"
              : "a negative cycle can be reached from the source: in an undirected graph, any negative edge is one",
          ErrorKind::input);
    }
  }
}

}  // namespace alhena::detail
