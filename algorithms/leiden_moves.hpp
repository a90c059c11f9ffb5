// The two kinds of move that Leiden makes on one graph: vertices into better communities, and then, within each
// community, lone vertices into parts.
//
// In a round the vertices take turns, by a hash of their ids, and all of one turn choose from the same state (Hamann
// et al., 2018). No choice then depends on threads, ranks or devices.
#pragma once

#include <cstdint>

#include "alhena/algorithms/leiden_quality.hpp"

namespace alhena::detail {

// A new one is drawn for each round.
struct Lottery {
  // Each turn is a pass over the active vertices. With fewer, more neighbours move at once, and undo each other.
  static constexpr std::uint32_t kTurns = 8;
  std::uint32_t salt;

  // No two ids have the same ticket.
  ALHENA_HD std::uint32_t ticket(VertexId id) const {
    const std::uint32_t bits = (static_cast<std::uint32_t>(id) ^ salt) * 0x9e3779b1U;
    return (bits ^ bits >> 15) * 0x85ebca6bU;
  }
  ALHENA_HD std::uint32_t turn(VertexId id) const { return (ticket(id) >> 16) % kTurns; }
};

struct Bid {
  std::int64_t gain;
  std::uint32_t ticket;
  std::uint32_t entry;  // among the vertex's sums. The first, its own group, wins a tie
};

struct BetterBid {
  ALHENA_HD Bid operator()(Bid a, Bid b) const {
    if (a.gain != b.gain) return a.gain > b.gain ? a : b;
    return a.entry == 0 || (b.entry != 0 && a.ticket > b.ticket) ? a : b;
  }
};

// What both kinds of move read and write. A group is named by a vertex, which keeps its total mass.
struct Mover {
  using Message = std::int64_t;

  Prices prices;
  Lottery lottery;
  IdView id;
  View<const std::int64_t> mass;
  View<std::uint32_t> group;
  View<std::int64_t> total;
  View<std::uint32_t> choice;
  View<bool> is_restless;  // it has moved, or must try again

  ALHENA_HD std::uint32_t key(Vertex source) const { return group[source]; }
  ALHENA_HD Message message_on(Weight weight) const { return prices.units(weight); }
  void prefetch(Vertex target) const {
    mass.prefetch(target);
    total.prefetch(target);
    group.prefetch(target);
    choice.prefetch(target);
    is_restless.prefetch(target);
  }

  // The best of `best` and gain_of(i) for the other keys. None gains more than its sum, so starting with the heaviest
  // saves asking about most.
  template <class Sums, class Team, class GainOf>
  ALHENA_HD Bid best_bid(const Sums& sums, Team team, Bid best, const GainOf& gain_of) const {
    const auto weigh = [&](std::size_t i) {
      if (sums.sum(i) < best.gain) return;
      if (const std::int64_t gain = gain_of(i); gain >= best.gain)
        best = BetterBid{}(best, {gain, lottery.ticket(sums.key(i)), static_cast<std::uint32_t>(i)});
    };
    std::size_t heaviest = 0;
    Message most = best.gain;
    for (std::size_t i = 1 + team.member(); i < sums.size(); i += team.size()) {
      heaviest = sums.sum(i) >= most ? i : heaviest;
      most = Max{}(most, sums.sum(i));
    }
    if (heaviest > 0) {
      weigh(heaviest);
      for (std::size_t i = 1 + team.member(); i < sums.size(); i += team.size()) weigh(i);
    }
    return team.combine(best, BetterBid{});
  }
};

struct ChooseCommunity : Mover {
  static constexpr bool kMovesOnlyLoneVertices = false;

  ALHENA_HD std::int64_t about(Vertex name) const { return total[name]; }

  template <class Sums, class Team>
  ALHENA_HD void slot(Vertex target, const Sums& sums, Team team) const {
    const std::int64_t own = mass[target];
    const Bid best = best_bid(sums, team, {sums.sum(0) - prices.cost(own, sums.about(0) - own), 0, 0},
                              [&](std::size_t i) { return sums.sum(i) - prices.cost(own, sums.about(i)); });
    if (team.member() > 0) return;
    const bool starts_afresh = best.gain < 0 && total[target] == 0;  // under its own name, which no group has
    choice[target] = starts_afresh ? static_cast<std::uint32_t>(id[target]) : sums.key(best.entry);
    is_restless[target] = choice[target] != group[target];
  }
};

// A part stays connected, since only a lone vertex moves, and it waits if its choice might leave in the same turn.
struct ChoosePart : Mover {
  static constexpr bool kMovesOnlyLoneVertices = true;
  View<const std::uint32_t> community;

  struct Part {
    std::int64_t total;
    std::uint32_t community;
    bool is_lone;
  };
  ALHENA_HD Part about(Vertex name) const { return {total[name], community[name], total[name] == mass[name]}; }

  template <class Sums, class Team>
  ALHENA_HD void slot(Vertex target, const Sums& sums, Team team) const {
    const Bid best = best_bid(sums, team, {0, 0, 0}, [&](std::size_t i) {
      const Part part = sums.about(i);
      return sums.sum(i) * (part.community == community[target] ? 1 : 0) - prices.cost(mass[target], part.total);
    });
    if (team.member() > 0 || best.entry == 0) return;
    const std::uint32_t name = sums.key(best.entry);
    is_restless[target] = sums.about(best.entry).is_lone && lottery.turn(name) == lottery.turn(id[target]);
    if (!is_restless[target]) choice[target] = name;
  }
};

struct HasTurn {
  Mover mover;
  std::uint32_t turn;
  bool must_be_lone;

  ALHENA_HD bool operator()(Vertex vertex) const {
    const int may_move = !must_be_lone || mover.total[vertex] == mover.mass[vertex];
    return (may_move & int{mover.lottery.turn(mover.id[vertex]) == turn}) != 0;  // a branch would be mispredicted
  }
};

struct HasChosen {
  Mover mover;
  ALHENA_HD bool operator()(Vertex vertex) const { return mover.choice[vertex] != mover.group[vertex]; }
};

struct TakeChoice {
  Mover mover;
  ALHENA_HD void operator()(Vertex vertex) const { mover.group[vertex] = mover.choice[vertex]; }
};

// Adds each sender's mass to its group's total, or takes it away.
struct SendMass {
  using Message = std::int64_t;
  using Combine = Sum;
  Mover mover;
  int sign;

  ALHENA_HD Letter<Message> letter(Vertex vertex) const { return {mover.group[vertex], sign * mover.mass[vertex]}; }
  ALHENA_HD void slot(Vertex name, Message change) const { mover.total[name] += change; }
};

struct Settle {
  View<bool> is_restless;
  ALHENA_HD void operator()(Vertex vertex) const { is_restless[vertex] = false; }
};

// One round: gives each active vertex its turn, and returns those that are restless after it.
template <class Engine, class Choose>
typename Engine::Frontier take_turns(Engine& engine, const Choose& choose, const typename Engine::Frontier& active) {
  const Mover& mover = choose;
  for (std::uint32_t turn = 0; turn < Lottery::kTurns; ++turn) {
    const auto choosers = engine.select(HasTurn{mover, turn, Choose::kMovesOnlyLoneVertices}, active);
    if (choosers.empty()) continue;
    sum_by_key(engine, choose, choosers, Direction::both);
    const auto movers = engine.select(HasChosen{mover}, choosers);
    if (movers.empty()) continue;
    send(engine, SendMass{mover, -1}, movers);
    engine.process_vertices(TakeChoice{mover}, movers);
    send(engine, SendMass{mover, 1}, movers);
  }
  auto restless = engine.select(ValueOf<bool>{mover.is_restless}, active);
  engine.process_vertices(Settle{mover.is_restless}, restless);
  return restless;
}

}  // namespace alhena::detail
