// One level of Leiden: improves the communities of a graph, and cuts them into connected parts.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <random>

#include "alhena/algorithms/leiden_moves.hpp"

namespace alhena::detail {

// What all the levels of a run share.
struct LeidenRun {
  Prices prices;
  std::mt19937_64 random;
  double few;  // moving ends with a round that moves at most this share of the vertices
  std::function<void(VertexId moved)> end_round;
};

// Louvain's method leaves each community as one part, which is quicker, but may leave it disconnected.
enum class Method { louvain, leiden };

struct Level {
  VertexValues<std::int64_t> mass;
  VertexValues<VertexId> community;
};

struct StartGroups {
  Mover mover;
  View<const VertexId> first;  // if empty, each vertex is alone. Otherwise the totals are still to be sent

  ALHENA_HD void operator()(Vertex vertex) const {
    mover.group[vertex] = mover.choice[vertex] = static_cast<std::uint32_t>(first ? first[vertex] : mover.id[vertex]);
    mover.total[vertex] = first ? 0 : mover.mass[vertex];
  }
};

struct HasEdges {
  View<const std::uint32_t> out_degree;
  View<const std::uint32_t> in_degree;
  ALHENA_HD bool operator()(Vertex vertex) const { return (out_degree[vertex] | in_degree[vertex]) != 0; }
};

// Wakes each vertex that has a neighbour which has moved anywhere but to join it.
struct TellMove {
  using Message = std::uint64_t;
  struct Combine {
    static constexpr bool kIdempotent = true;
    static constexpr Message kSeveral = kMaxVertices;
    ALHENA_HD static Message identity() { return kSeveral + 1; }
    ALHENA_HD Message operator()(Message a, Message b) const {
      if (a == identity() || b == identity()) return a == identity() ? b : a;
      return a == b ? a : kSeveral;
    }
  };
  View<const std::uint32_t> group;

  ALHENA_HD Message signal(Vertex mover) const { return group[mover]; }
  ALHENA_HD bool wants(Vertex target, Message joined) const { return joined != group[target]; }
  ALHENA_HD bool slot(Vertex target, Message joined) const { return wants(target, joined); }
};

struct GroupOf {
  View<const std::uint32_t> group;
  ALHENA_HD VertexId operator()(Vertex vertex) const { return group[vertex]; }
};

struct HasLeft {
  Mover mover;
  ALHENA_HD bool operator()(Vertex vertex) const { return mover.group[vertex] != mover.id[vertex]; }
};

// Returns each vertex's part, or nothing if all are alone. Otherwise `level` gets the better communities, and each
// part's mass, at the vertex that names it.
template <class Engine>
std::optional<VertexValues<VertexId>> move_and_refine(Engine& engine, LeidenRun& run, Method method, Level& level) {
  constexpr int kMostRounds = 32;  // vertices that move together might never settle
  const auto mass = engine.from_host(level.mass);
  const auto first = engine.from_host(level.community);
  auto community = engine.vertex_array(0U);
  auto part = engine.vertex_array(0U);
  auto choice = engine.vertex_array(0U);
  auto total = engine.vertex_array(std::int64_t{0});
  auto is_restless = engine.vertex_array(false);
  const auto draw = [&](View<std::uint32_t> group) {
    const Lottery lottery{static_cast<std::uint32_t>(run.random())};
    return Mover{run.prices, lottery,      engine.ids(),  mass.view(),
                 group,      total.view(), choice.view(), is_restless.view()};
  };
  const auto linked = engine.select(HasEdges{engine.out_degrees(), engine.in_degrees()}, engine.all_vertices());
  const auto* active = &linked;
  typename Engine::Frontier woken;

  engine.process_vertices(StartGroups{draw(community.view()), first.view()}, engine.all_vertices());
  send(engine, SendMass{draw(community.view()), 1}, engine.all_vertices());
  for (int round = 0; round < kMostRounds; ++round) {
    const auto moved = take_turns(engine, ChooseCommunity{draw(community.view())}, *active);
    run.end_round(moved.size());
    if (static_cast<double>(moved.size()) <= run.few * static_cast<double>(linked.size())) break;
    const bool wakes_most = 4 * moved.size() > linked.size();
    if (!wakes_most) woken = engine.process_edges(TellMove{community.view()}, moved, Direction::both);
    active = wakes_most ? &linked : &woken;
  }

  const auto parts = method == Method::leiden ? part.view() : community.view();
  if (method == Method::leiden) {
    engine.process_vertices(StartGroups{draw(parts)}, engine.all_vertices());
    for (active = &linked; !active->empty(); active = &woken)
      woken = take_turns(engine, ChoosePart{draw(parts), community.view()}, *active);
  }

  if (engine.process_vertices(HasLeft{draw(parts)}, linked) == 0) return std::nullopt;
  level = {engine.move_to_host(std::move(total)), engine.values_of(GroupOf{community.view()})};
  return engine.values_of(GroupOf{parts});
}

}  // namespace alhena::detail
