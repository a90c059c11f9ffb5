// A step for what no combiner can express: each target sees all of its messages at once.
#pragma once

#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <type_traits>

#include "alhena/core/engine/engine.hpp"
#include "alhena/core/graph/list_pair.hpp"

namespace alhena {
namespace detail {

// A target's room holds its scratch space and then its messages, in units that keep both aligned. `Stored` is void
// where edges leave messages as they are.
template <class R, class Stored>
struct GatherInto {
  using Message = typename R::Message;
  using Scratch = typename R::Scratch;
  static constexpr bool kTakesTeams = SlotTakesTwoSpansAnd<R, OneThread>;
  static constexpr std::size_t kScratchBytes =
      divide_up(R::kScratchPerMessage * sizeof(Scratch), alignof(Message)) * alignof(Message);
  static constexpr std::size_t kBytesPerEdge =
      divide_up(kScratchBytes + sizeof(Message), alignof(Scratch)) * alignof(Scratch);

  R rule;
  ListPair lists;
  EdgeCount most_edges;           // of a target
  const Message* first_messages;  // of each direction's sources
  const Message* second_messages;

  template <class Team>
  ALHENA_HD void operator()(Team team, std::size_t index, std::byte* room) const {
    const Vertex target{static_cast<std::uint32_t>(index)};
    const std::size_t count = lists.size(index);
    if ((count == 0 && !ServesEveryTarget<R>) || !wants(rule, target)) return;
    const std::span messages(reinterpret_cast<Message*>(room + count * kScratchBytes), count);
    const std::span scratch(reinterpret_cast<Scratch*>(room), count * R::kScratchPerMessage);
    Message* const rest = receive(team, lists.first, index, first_messages, messages.data());
    if (lists.has_second()) receive(team, lists.second, index, second_messages, rest);
    team.sync();
    if constexpr (kTakesTeams) {
      rule.slot(target, messages, scratch, team);
    } else {
      rule.slot(target, messages, scratch);
    }
  }

  // Returns the end of what the team wrote.
  template <class Team>
  ALHENA_HD Message* receive(Team team, ListsView side, std::size_t target, const Message* from, Message* to) const {
    const IdRange edges = side.edges(target);
    for (EdgeCount i = team.member(); i < edges.size(); i += team.size()) {
      const Message& message = from[side.neighbours[edges.begin + i]];
      if constexpr (std::is_void_v<Stored>) {
        to[i] = message;
      } else {
        to[i] = rule.along(message, reinterpret_cast<const Stored*>(side.data)[edges.begin + i]);
      }
    }
    return to + edges.size();
  }
};

// In this rank's lists of these sides. They are counted on the host, so that a GPU need not be waited for.
inline EdgeCount listed_edges(const Shard& shard, IdRange sides) {
  if (!sides.contains(1) || shard.communicator.size() == 1) return sides.size() * shard.stored_arcs;
  const HostArray<std::uint32_t>& out = shard.census.degrees.out;
  return std::accumulate(out.begin(), out.end(), sides.contains(0) ? shard.stored_arcs : 0);
}

}  // namespace detail

// Every vertex signals, and each target that has edges gets one call of
//   void slot(Vertex target, std::span<Message> messages, std::span<Scratch> scratch) const
// with a message for each edge, in no fixed order, and R::kScratchPerMessage unset Scratch items for each. One thread
// runs such a slot. One that is a template, and takes a team after the spans, is called by all of the target's team:
// see core/base/team.hpp. `along`, `wants(target)` and kEveryTarget are as for process_edges. Collective.
template <class Engine, GatherRule R>
requires detail::AlongIsConstAndTakesAMessageAndTheEdgeData<R, typename Engine::EdgeDataType>
void gather_edges(Engine& engine, const R& rule, Direction direction = Direction::forward) {
  using Message = typename R::Message;
  using EdgeData = typename Engine::EdgeDataType;
  using Store = detail::StoreMessage<Message, detail::CallSignal<R, EdgeData, /*kHasSilence=*/false>>;
  auto& context = context_of(engine);
  const IdRange sides = context.sides(direction);
  context.require(Layouts{.pull = true}, sides);
  const std::size_t stride = detail::most_sources(context, sides);
  Message* const messages = context.messages.template reserve<Message>(context.backend, stride * sides.size());
  const auto messages_of = [&](std::size_t side) { return messages + (side - sides.begin) * stride; };

  for (std::size_t side = sides.begin; side < sides.end; ++side) {
    const Store store{messages_of(side), {rule, context.shard.info.data_bytes == 0}};
    detail::apply_to_members(context.backend, store, {nullptr, context.owned}, Sum{});
    if (context.communicator().size() > 1) detail::start_mirroring(context, side, messages_of(side))->wait();
  }
  detail::with_stored_type<R, EdgeData>(context.shard.info, [&](auto stored) {
    using Gather = detail::GatherInto<R, typename decltype(stored)::type>;
    const detail::ListPair lists = detail::pull_lists_of(context.backend, sides);
    const Gather gather{rule, lists, sides.size() * engine.graph().max_degree(), messages, messages_of(sides.end - 1)};
    context.backend.gather(context.owned, detail::listed_edges(context.shard, sides), gather);
  });
}

}  // namespace alhena
