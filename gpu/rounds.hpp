// Many rounds for each wait. A short round, as on a road map, costs less than asking the card how it went. So rounds
// are launched in batches: each finds its frontier's size on the card, and leaves a record for the host to read
// afterwards. Those that turn out not to be needed do nothing.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <utility>
#include <vector>

#include "alhena/core/engine/traversal.hpp"
#include "alhena/gpu/kernels/buckets.hpp"
#include "alhena/gpu/kernels/loops.hpp"
#include "alhena/gpu/launcher.hpp"

namespace alhena::detail {

// launch(last, next, known) gives the card a round that reads one record and fills the next. `known` is the host's copy
// of `last`, or null if it has none yet. hear(last, next) then gets both, and says whether another round is needed.
// Returns false if it stops sooner, after a batch, because gives_up() says so.
template <class Record, class Launch, class Hear>
bool run_in_batches(const Launcher& launcher, const Record& first, const Launch& launch, const Hear& hear,
                    const std::function<bool()>& gives_up = {}) {
  // A batch is a share of the rounds so far, which bounds the launches that come to nothing. Graphs with long lists
  // seldom have many rounds, and each has one more kernel.
  constexpr std::size_t kLongestBatch = 64;
  const std::size_t share = launcher.has_long_lists() ? 8 : 2;
  DeviceArray<Record> log(launcher.device(), kLongestBatch + 1);
  std::vector<Record> records{first};
  for (std::size_t done = 0; !gives_up || !gives_up();) {
    const std::size_t batch = std::clamp<std::size_t>(done / share, 1, kLongestBatch);
    records.erase(records.begin(), records.end() - 1);
    records.resize(batch + 1);
    launcher.device()->start_copy(log.data(), records.data(), records.size() * sizeof(Record));
    for (std::size_t i = 0; i < batch; ++i)
      launch(log.data() + i, log.data() + i + 1, i == 0 ? records.data() : nullptr);
    launcher.device()->copy(records.data(), log.data(), records.size() * sizeof(Record));
    for (std::size_t i = 0; i < batch; ++i, ++done) {
      if (!hear(records[i], records[i + 1])) return true;
    }
  }
  return false;
}

// Runs rounds from a frontier whose edges are counted, until one leaves no vertices or more than `most_edges`.
template <class Backend, class Traversal>
void run_rounds(Backend& backend, Launcher& launcher, Traversal& traversal, Tally first, EdgeCount most_edges) {
  auto& context = context_of(traversal.engine);
  DeviceArray<Vertex> active(launcher.device(), context.owned);
  Members sources = members_of(traversal.active);
  std::uint64_t launched = traversal.rounds;
  Tally left;

  const auto launch = [&](const Tally* last, Tally* next, const Tally* known) {
    const auto rule = rule_from(traversal.rules, ++launched);
    using R = std::remove_const_t<decltype(rule)>;
    const Step<Backend, R, typename Traversal::EdgeData> step{context, rule, sources, 0};
    const Count count = known != nullptr ? Count(known->size) : Count(last, sources.count, most_edges);
    const Count reached = launcher.signal_and_push(step, count, backend.push_lists(0));
    const DeliverToMembers<R> each{{rule}, step.inbox(context.owned), {context.touched.data()}};
    launcher.append(reached, each, {active.data(), next, context.out_degrees.data()});
    sources = {active.data(), reached.most};
  };
  run_in_batches(launcher, first, launch, [&](const Tally& last, const Tally& next) {
    ++steps_of(traversal.engine).sparse;
    traversal.end_round(last.size, next.size);
    left = next;
    return next.size > 0 && next.edges <= most_edges;
  });
  traversal.active = {std::move(active), left.size, left.size, left.edges};
}

template <class Rules>
auto rule_at(const Rules& rules, [[maybe_unused]] const double* limit) {
  if constexpr (MakesRules<Rules, double>) {
    return RuleAtLimit<Rules, decltype(rules(0.0))>{rules, limit};
  } else {
    return rules;
  }
}

// Runs the rounds of a BucketedFrontier's traversal, all of them sparse, from an empty pile. The card only widens its
// buckets. So if they are adaptive, and have cost much more than one pass over the graph, it returns false, and leaves
// the rest to the engine.
template <class Backend, class Traversal, class Priority>
bool run_buckets(Backend& backend, Launcher& launcher, Traversal& traversal, Piles<Backend, Priority>& piles) {
  auto& context = context_of(traversal.engine);
  const Device& device = *launcher.device();
  DeviceArray<Vertex> active(launcher.device(), context.owned);
  const PilesView<Priority> view{piles.in_bucket.priority,    piles.state.view(), piles.pile.view().vertices,
                                 piles.spare.view().vertices, active.data(),      context.out_degrees.data()};
  Members given = members_of(traversal.active);

  const auto launch = [&](BucketRound* last, BucketRound* round, const BucketRound*) {
    if (const Members vertices = std::exchange(given, {}); vertices.count > 0) {
      device.launch_over(vertices.count, end_round_kernel<Priority, ChooseAll>, vertices, Count(vertices.count),
                         ChooseAll{}, last, view);
    }
    device.launch_over(context.owned, begin_round_kernel<Priority>, last, round, view);
    const auto rule = rule_at(traversal.rules, &round->limit);
    using R = std::remove_const_t<decltype(rule)>;
    const Step<Backend, R, typename Traversal::EdgeData> step{context, rule, {active.data(), context.owned}, 0};
    const Count reached = launcher.signal_and_push(step, {&round->active, context.owned}, backend.push_lists(0));
    const Members targets{context.touched.data()};
    const DeliverToMembers<R> each{{rule}, step.inbox(context.owned), targets};
    device.launch_over(reached.most, end_round_kernel<Priority, DeliverToMembers<R>>, targets, reached, each, round,
                       view);
  };
  const BucketRound first{.limit = piles.in_bucket.limit, .width = piles.width};
  EdgeCount work = 0;
  std::uint32_t left = 0;
  const auto hear = [&](const BucketRound&, const BucketRound& round) {
    constexpr EdgeCount kPiledPerEdge = 16;  // that cost as much to sort through
    piles.in_bucket.limit = round.limit;
    piles.width = round.width;
    work += round.active.edges + (round.opens_bucket ? round.kept.size / kPiledPerEdge : 0);
    left = round.next.size;
    if (round.active.size > 0) {
      ++steps_of(traversal.engine).sparse;
      traversal.end_round(round.active.size, round.changed);
    }
    return round.next.size > 0 || round.lowest < kNoPriority;
  };
  const EdgeCount allowed = 4 * (context.shard.census.arcs + context.owned);
  const bool has_ended = run_in_batches(launcher, first, launch, hear, [&] { return piles.adapts && work > allowed; });
  piles.pile.clear();
  piles.spare.clear();
  if (has_ended) return true;
  traversal.active = {std::move(active), left, left};
  backend.choose(StaysInPile{piles.state.view()}, {nullptr, context.owned}, piles.pile);
  return false;
}

}  // namespace alhena::detail
