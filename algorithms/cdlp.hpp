// Communities by label propagation, as LDBC Graphalytics defines it. Every vertex starts with its own id, and in each
// round all take the commonest label among their neighbours, the smallest on a tie. Each edge gives a vote, in or out,
// so a neighbour linked both ways has two.
//
// Votes are counted in a hash table in the step's scratch space, which takes time in proportion to the degree. After a
// few rounds most votes agree, so the first is tried for a majority before that.
#pragma once

#include <cstdint>
#include <span>

#include "alhena/core/engine/gather_step.hpp"

namespace alhena {

inline constexpr Layouts kLabelPropagationLayouts{.pull = true, .backward = true};

namespace detail {

struct Tally {
  std::uint32_t label;
  std::uint32_t votes;
};

// Ids are below 2^32, and sending them at that width halves the traffic.
struct TakeCommonestLabel {
  using Message = std::uint32_t;
  using Scratch = Tally;
  static constexpr std::size_t kScratchPerMessage = 2;

  View<VertexId> label;
  View<bool> has_changed;

  ALHENA_HD Message signal(Vertex source) const { return static_cast<Message>(label[source]); }
  ALHENA_HD void slot(Vertex target, std::span<Message> votes, std::span<Tally> table) const {
    const Message winner = has_majority(votes, votes[0]) ? votes[0] : commonest(votes, table);
    has_changed[target] = label[target] != winner;
    label[target] = winner;
  }

  ALHENA_HD static bool has_majority(std::span<const Message> votes, Message candidate) {
    std::size_t count = 0;
    for (const Message vote : votes) count += vote == candidate ? 1 : 0;
    return 2 * count > votes.size();
  }

  ALHENA_HD static Message commonest(std::span<const Message> votes, std::span<Tally> table) {
    for (Tally& tally : table) tally = {};
    std::uint64_t best = 0;  // the votes, and then the label's complement
    for (const Message vote : votes) {
      const std::uint32_t hash = vote * 0x9e3779b1U;
      std::size_t at = std::uint64_t{hash} * (table.size() / 2) >> 31;
      while ((int{table[at].votes > 0} & int{table[at].label != vote}) != 0) at = at + 1 < table.size() ? at + 1 : 0;
      table[at] = {vote, table[at].votes + 1};
      best = Max{}(best, std::uint64_t{table[at].votes} << 32 | ~vote);
    }
    return ~static_cast<Message>(best);
  }
};

}  // namespace detail

template <class Engine>
VertexValues<VertexId> label_propagation(Engine& engine, std::uint64_t iterations = 10) {
  auto label = engine.id_array();
  auto has_changed = engine.vertex_array(false);
  for (Loop loop(engine, label); loop.rounds() < iterations;) {
    gather_edges(engine, detail::TakeCommonestLabel{label.view(), has_changed.view()}, Direction::both);
    loop.end_round({.done = static_cast<double>(loop.rounds() + 1) / static_cast<double>(iterations),
                    .active = engine.process_vertices(ValueOf<bool>{has_changed.view()}, engine.all_vertices())});
  }
  return engine.move_to_host(std::move(label));
}

}  // namespace alhena
