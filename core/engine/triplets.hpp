// A step in which a rule sees each edge's data together with both of its ends: a triplet, as GraphX calls it.
#pragma once

#include <concepts>
#include <cstddef>
#include <type_traits>

#include "alhena/core/engine/engine.hpp"
#include "alhena/core/graph/lists_with_data.hpp"

namespace alhena {
namespace detail {

// clang-format off
template <class R> concept DeclaresAPlainEnd = MessageIsAPlainValue<typename R::End> &&
    MessageIsNotAVertexOrAPointer<typename R::End>;
template <class R> concept EndIsConstAndMakesAnEndFromAVertex =
    requires(const R rule, Vertex vertex) { { rule.end(vertex) } -> std::convertible_to<typename R::End>; };
template <class R, class EdgeData, class Result> concept EdgeIsConstAndTakesTwoEndsAndTheEdgeData =
    requires(const R rule, const typename R::End end, const EdgeData data) {
      { rule.edge(end, end, data) } -> std::convertible_to<Result>;
    };
template <class R, class EdgeData, class Result> concept ReadsTriplets =
    HoldsOnlyViewsAndPlainValues<R> && DeclaresAPlainEnd<R> && EndIsConstAndMakesAnEndFromAVertex<R> &&
    EdgeIsConstAndTakesTwoEndsAndTheEdgeData<R, EdgeData, Result>;
// clang-format on

template <class R>
struct CallEnd {
  R rule;
  ALHENA_HD typename R::End operator()(Vertex vertex) const { return rule.end(vertex); }
};

// rule.end(vertex) for the owned vertices and then the side's mirrors, until the next step. Collective.
template <class Backend, class R>
const typename R::End* share_ends(Context<Backend>& context, const R& rule, std::size_t side) {
  using End = typename R::End;
  End* const ends = context.messages.template reserve<End>(context.backend, context.mirrors(side).starts.back());
  apply_to_members(context.backend, StoreMessage<End, CallEnd<R>>{ends, {rule}}, {nullptr, context.owned}, Sum{});
  if (context.communicator().size() > 1) start_mirroring(context, side, ends)->wait();
  return ends;
}

template <class R, class Data>
struct CombineTriplets {
  using Total = typename Inbox<R>::Total;
  using Combine = typename R::Combine;

  R rule;
  ListsWithData<Data> side;
  const typename R::End* ends;
  Members targets;
  Inbox<R> inbox;

  ALHENA_HD EdgeCount size(std::size_t i) const { return side.lists.edges(targets[i].index).size(); }

  template <class Team>
  ALHENA_HD void operator()(Team team, std::size_t i) const {
    const std::uint32_t target = targets[i].index;
    if (!wants(rule, targets[i])) return;
    const IdRange list = side.lists.edges(target);
    Total total = Inbox<R>::identity();
    unsigned has_arrived = 0;
    for (EdgeCount entry = list.begin + team.member(); entry < list.end; entry += team.size()) {
      const typename R::Message message = rule.edge(ends[side.lists.neighbours[entry]], ends[target], side.data(entry));
      if (message == silence<R>()) continue;
      total = Combine{}(total, static_cast<Total>(message));
      has_arrived = 1;
    }
    total = team.combine(total, Combine{});
    if (team.combine(has_arrived, Max{}) != 0 && team.member() == 0) inbox.add_alone(target, total);
  }
};

}  // namespace detail

// What process_triplets takes: a rule with `end` and `edge` in place of `signal` and `along`.
template <class R, class EdgeData>
concept TripletRule =
    detail::CombinesMessages<R> && detail::ReadsTriplets<R, EdgeData, typename R::Message> && detail::LacksAlong<R>;

// Every vertex shows a value to its edges, and each edge into one of `targets` makes a message from both ends' values:
//   End end(Vertex) const
//   Message edge(End from, End to, EdgeData) const
// `to` is the end that gets the message. The rest is as for process_edges, as is the result. Collective.
template <class Engine, TripletRule<typename Engine::EdgeDataType> R>
auto process_triplets(Engine& engine, const R& rule, const typename Engine::Frontier& targets,
                      Direction direction = Direction::forward) {
  auto& context = context_of(engine);
  const IdRange sides = context.sides(direction);
  context.require(Layouts{.pull = true}, sides);
  const detail::Members members = members_of(targets);
  const detail::Inbox<R> inbox = context.template inbox<R>(context.owned);
  for (std::size_t side = sides.begin; side < sides.end; ++side) {
    using Data = typename Engine::EdgeDataType;
    const detail::ListsWithData<Data> lists{context.backend.pull_lists(side), context.shard.info.data_bytes};
    const auto* const ends = detail::share_ends(context, rule, side);
    context.backend.for_each_by_team(members.count,
                                     detail::CombineTriplets<R, Data>{rule, lists, ends, members, inbox});
  }
  return detail::finish_step<R>(context, detail::deliver(context, rule, inbox, members.list, members.count));
}

}  // namespace alhena
