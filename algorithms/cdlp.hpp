// Communities by label propagation, as LDBC Graphalytics defines it. Every vertex starts with its own id, and in each
// round all take the commonest label among their neighbours, the smallest on a tie. Each edge gives a vote, in or out,
// so a neighbour linked both ways has two.
//
// Votes are counted in a hash table in the step's scratch space, which takes time in proportion to the degree. After a
// few rounds most votes agree, so the first is tried for a majority before that. A vertex's team shares out its votes.
#pragma once

#include <cstdint>
#include <span>

#include "alhena/core/engine/gather_step.hpp"

namespace alhena {

inline constexpr Layouts kLabelPropagationLayouts{.pull = true, .backward = true};

namespace detail {

struct VoteCount {
  std::uint32_t key;  // the label's complement, which is never 0, and greater for a smaller label
  std::uint32_t votes;
};

// Ids are below 2^32, and sending them at that width halves the traffic.
struct TakeCommonestLabel {
  using Message = std::uint32_t;
  using Scratch = VoteCount;
  static constexpr std::size_t kScratchPerMessage = 2;

  View<VertexId> label;
  View<bool> has_changed;

  ALHENA_HD Message signal(Vertex source) const { return static_cast<Message>(label[source]); }

  template <class Team>
  ALHENA_HD void slot(Vertex target, std::span<Message> votes, std::span<VoteCount> table, Team team) const {
    const Message winner = has_majority(votes, votes[0], team) ? votes[0] : commonest(votes, table, team);
    if (team.member() > 0) return;
    has_changed[target] = label[target] != winner;
    label[target] = winner;
  }

  template <class Team>
  ALHENA_HD static bool has_majority(std::span<const Message> votes, Message candidate, Team team) {
    std::size_t count = 0;
    for (std::size_t i = team.member(); i < votes.size(); i += team.size()) count += votes[i] == candidate ? 1 : 0;
    return 2 * team.combine(count, Sum{}) > votes.size();
  }

  template <class Team>
  ALHENA_HD static Message commonest(std::span<const Message> votes, std::span<VoteCount> table, Team team) {
    for (std::size_t i = team.member(); i < table.size(); i += team.size()) table[i] = {};
    team.sync();
    std::uint64_t best = 0;  // the votes, and then the key
    for (std::size_t i = team.member(); i < votes.size(); i += team.size()) {
      const std::uint32_t key = ~votes[i];
      const std::uint32_t hash = votes[i] * 0x9e3779b1U;
      std::size_t at = std::uint64_t{hash} * (table.size() / 2) >> 31;
      while (!team.claim(table[at].key, key)) at = at + 1 < table.size() ? at + 1 : 0;
      best = Max{}(best, std::uint64_t{team.add(table[at].votes, 1U) + 1} << 32 | key);
    }
    return ~static_cast<Message>(team.combine(best, Max{}));
  }
};

}  // namespace detail

template <class Engine>
VertexValues<VertexId> label_propagation(Engine& engine, std::uint64_t iterations = 10) {
  auto label = engine.id_array();
  auto has_changed = engine.vertex_array(false);
  for (Loop loop(engine, label); loop.rounds() < iterations;) {
    gather_edges(engine, detail::TakeCommonestLabel{label.view(), has_changed.view()}, Direction::both);
    loop.end_round(Round{.done = static_cast<double>(loop.rounds() + 1) / static_cast<double>(iterations),
                         .active = engine.process_vertices(ValueOf<bool>{has_changed.view()}, engine.all_vertices())});
  }
  return engine.move_to_host(std::move(label));
}

}  // namespace alhena
