// A step that sums a target's messages by key, such as its edges' weights by the community at their other end.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

#include "alhena/core/base/key_merger.hpp"
#include "alhena/core/base/key_table.hpp"
#include "alhena/core/engine/addressed.hpp"
#include "alhena/core/graph/list_pair.hpp"
#include "alhena/core/graph/lists_with_data.hpp"

namespace alhena {
namespace detail {

// clang-format off
template <class R> concept MessageIsANumberOf4Or8Bytes =
    std::is_arithmetic_v<typename R::Message> && (sizeof(typename R::Message) == 4 || sizeof(typename R::Message) == 8);
template <class R> concept KeyIsConstAndMakesANumberFromAVertex =
    requires(const R rule, Vertex source) { { rule.key(source) } -> std::same_as<std::uint32_t>; };
template <class R, class EdgeData> concept MessageOnIsConstAndTakesTheEdgeData =
    requires(const R rule, const EdgeData data) { { rule.message_on(data) } -> std::same_as<typename R::Message>; };
template <class R> concept TellsAboutKeys = requires(const R rule, Vertex named) { rule.about(named); };
// clang-format on

template <class R>
struct KeyOf {
  R rule;
  ALHENA_HD std::uint32_t operator()(Vertex source) const { return rule.key(source); }
};

template <class R>
struct AboutKey {
  R rule;
  ALHENA_HD auto operator()(Vertex named) const {
    if constexpr (TellsAboutKeys<R>) {
      return rule.about(named);
    } else {
      return Nothing{};
    }
  }
};

// The keys of a step's sources, and what the rule says about them. A job's only rank asks the rule as it goes, so that
// a step costs what its targets' edges do. Several ranks bring both beforehand, for each side's sources in turn.
template <class R>
struct SourceKeys {
  using About = std::invoke_result_t<AboutKey<R>, Vertex>;

  R rule;
  const std::uint32_t* indexes;  // by id, on an only rank; null if each id is its index
  const std::uint32_t* keys = nullptr;
  const About* abouts = nullptr;
  std::uint32_t second_side = 0;  // where its sources start

  ALHENA_HD std::uint32_t key(std::uint32_t source) const {
    return keys != nullptr ? keys[source] : rule.key({source});
  }
  ALHENA_HD About about(const KeySum<typename R::Message>& entry) const {
    if (keys != nullptr) return abouts[entry.source];
    return AboutKey<R>{rule}({indexes != nullptr ? indexes[entry.key] : entry.key});
  }
};

// What a slot gets.
template <class R>
class KeyedSums {
  using Message = typename R::Message;

 public:
  ALHENA_HD KeyedSums(const SourceKeys<R>& sources, std::span<const KeySum<Message>> entries, Message loops)
      : sources_(sources), entries_(entries), loops_(loops) {}

  ALHENA_HD std::size_t size() const { return entries_.size(); }
  ALHENA_HD std::uint32_t key(std::size_t i) const { return entries_[i].key; }
  ALHENA_HD Message sum(std::size_t i) const { return entries_[i].sum; }
  ALHENA_HD auto about(std::size_t i) const { return sources_.about(entries_[i]); }
  ALHENA_HD Message loops() const { return loops_; }

 private:
  const SourceKeys<R>& sources_;
  std::span<const KeySum<Message>> entries_;
  Message loops_;
};

// A target's table needs a key for each edge, one for itself, and a spare.
struct KeysOfTarget {
  static constexpr EdgeCount kBesideEdges = 2;
  ListPair edges;
  Members targets;
  ALHENA_HD EdgeCount operator()(std::size_t i) const { return edges.size(targets[i].index) + kBesideEdges; }
};

template <class R, class Data>
struct SumByKey {
  using Message = typename R::Message;
  static constexpr bool kTakesTeams = true;
  static constexpr std::size_t kBytesPerEdge =
      std::max(KeyTable<Message, OneThread>::kBytesPerKey, KeyMerger<Message>::kBytesPerEntry);

  SourceKeys<R> sources;
  Members targets;
  ListPair edges;
  std::size_t data_bytes;
  ListPair lists;  // the places of the targets' tables
  EdgeCount most_edges;

  template <class Team>
  ALHENA_HD void operator()(Team team, std::size_t i, std::byte* room) const {
    const Vertex target = targets[i];
    const KeySum<Message> first{sources.key(target.index), target.index, {}};
    Message loops{};
    std::span<const KeySum<Message>> sums;
    if constexpr (std::is_same_v<Team, HostThread>) {
      look_ahead(i);
      KeyMerger<Message> merger(room, lists.size(i), first);
      loops = each_list<true>(target, [&](IdRange list, const auto& message_at) { merger.add(list, message_at); });
      sums = merger.sums();
    } else {
      sums = KeyTable<Message, Team>(team, room, lists.size(i)).sum(first, [&](const auto& add) {
        loops = each_list<false>(target, [&](IdRange list, const auto& message_at) {
          for (EdgeCount edge = list.begin + team.member(); edge < list.end; edge += team.size()) add(message_at(edge));
        });
      });
    }
    sources.rule.slot(target, KeyedSums<R>(sources, sums, team.combine(loops, Sum{})), team);
  }

  // Calls take(a list's edges, message_at), and returns the sum of the loops that it met. Those bring their key
  // nothing.
  template <bool kIsHost, class Take>
  ALHENA_HD Message each_list(Vertex target, const Take& take) const {
    Message loops{};
    for (std::uint32_t second = 0; second <= (edges.has_second() ? 1 : 0); ++second) {
      const ListsView side = second > 0 ? edges.second : edges.first;
      const IdRange own = side.edges(target.index);
      const auto along = [&](const auto key_of, const auto sum_at) {
        take(own, [=, &loops, base = second * sources.second_side](EdgeCount edge) {
          const std::uint32_t far = side.neighbours[edge];
          KeySum<Message> message{key_of(base + far), base + far, sum_at(edge)};
          if (far == target.index) [[unlikely]] {
            loops += message.sum;
            message.sum = Message{};
          }
          return message;
        });
      };
      const auto sum_at = [rule = sources.rule, lists = ListsWithData<Data>{side, data_bytes}](EdgeCount edge) {
        return rule.message_on(lists.data(edge));
      };
      const auto key_of = [local = sources](std::uint32_t source) { return local.key(source); };
      if (kIsHost && data_bytes == 0 && own.size() > 0) {  // all are the same
        along(key_of, [sum = sum_at(own.begin)](EdgeCount) { return sum; });
      } else {
        along(key_of, sum_at);
      }
    }
    return loops;
  }

  // Lists lie too far apart for the processor to foresee, and so do the keys, and the targets' own state. Only a loop
  // as short as the last can wait for dozens of cache lines at once.
  void look_ahead(std::size_t i) const {
    constexpr std::size_t kTargets = 16;
    constexpr EdgeCount kMostEdges = 256;
    if (i + 2 * kTargets >= targets.count) return;
    prefetch(sources.rule, targets[i + kTargets]);
    for (std::uint32_t second = 0; second <= (edges.has_second() ? 1 : 0); ++second) {
      const ListsView side = second > 0 ? edges.second : edges.first;
      prefetch_line(side.offsets + targets[i + 2 * kTargets].index);
      prefetch_list(side, targets[i + kTargets].index, data_bytes);
      if (i % kTargets != 0) continue;
      const SourceKeys<R> local = sources;
      for (std::size_t next = i; next < i + kTargets; ++next) {
        const IdRange own = side.edges(targets[next].index);
        for (EdgeCount edge = own.begin; edge < std::min(own.end, own.begin + kMostEdges); ++edge)
          asm volatile(""
                       :
                       : "r"(local.key(second * local.second_side + side.neighbours[edge])));  // so that it is read
      }
    }
  }
};

// A lone rank's lists by source are the opposite side's by target, and may be all that a contracted graph has.
template <class Backend>
ListPair lists_by_target(Context<Backend>& context, IdRange sides) {
  if (context.communicator().size() > 1) {
    context.require(Layouts{.pull = true}, sides);
    return pull_lists_of(context.backend, sides);
  }
  const IdRange opposite = context.shard.info.directed ? IdRange{2 - sides.end, 2 - sides.begin} : sides;
  context.require(Layouts{.push = true}, opposite);
  return {context.backend.push_lists(opposite.begin), sides.size() > 1 ? context.backend.push_lists(1) : ListsView{}};
}

// Brings the sources' keys to one of several ranks, and keeps them until the step ends.
template <class Engine, class R>
class BroughtKeys {
  using About = typename SourceKeys<R>::About;

 public:
  BroughtKeys(Engine& engine, IdRange sides, SourceKeys<R>& sources) {
    auto& context = context_of(engine);
    if (engine.communicator().size() == 1) return;
    const std::size_t stride = most_sources(context, sides);
    const std::size_t count = std::max<std::size_t>(stride * sides.size(), 1);
    keys_ = context.backend.template allocate<std::uint32_t>(count);
    bring(context, sides, stride, KeyOf<R>{sources.rule}, keys_.data());
    if constexpr (TellsAboutKeys<R>) {
      abouts_ = context.backend.template allocate<About>(count);
      const View<About> own(abouts_.data());
      engine.process_vertices(StoreMessage<About, AboutKey<R>>{own.data(), {sources.rule}}, engine.all_vertices());
      fetch(engine, own, own, ValueOf<std::uint32_t>{View(keys_.data())}, engine.all_vertices());
      bring(context, sides, stride, ValueOf<About>{own}, abouts_.data());
    }
    sources.keys = keys_.data();
    sources.abouts = abouts_.data();
    sources.second_side = static_cast<std::uint32_t>(stride);
  }

 private:
  template <class Function, class T>
  static void bring(Context<typename Engine::Device>& context, IdRange sides, std::size_t stride,
                    const Function& value_of, T* values) {
    for (std::size_t side = sides.begin; side < sides.end; ++side, values += stride) {
      context.backend.for_each_vertex(context.owned, StoreMessage<T, Function>{values, value_of});
      start_mirroring(context, side, values)->wait();
    }
  }

  typename Engine::Device::template Array<std::uint32_t> keys_;
  typename Engine::Device::template Array<About> abouts_;
};

}  // namespace detail

template <class R, class EdgeData>
concept KeyedRule = detail::PassesMessages<R> && detail::MessageIsANumberOf4Or8Bytes<R> &&
    detail::KeyIsConstAndMakesANumberFromAVertex<R> && detail::MessageOnIsConstAndTakesTheEdgeData<R, EdgeData>;

// Each edge brings its target the message `message_on(data)`, under `key(source)`. All of a target's team then call
//   template <class Sums, class Team> void slot(Vertex target, const Sums& sums, Team team) const
// which must not write what `key` or `about` reads. docs/api-groups.md has the whole contract. Collective.
template <class Engine, KeyedRule<typename Engine::EdgeDataType> R>
void sum_by_key(Engine& engine, const R& rule, const typename Engine::Frontier& targets,
                Direction direction = Direction::forward) {
  auto& context = context_of(engine);
  const IdRange sides = context.sides(direction);
  const detail::ListPair edges = detail::lists_by_target(context, sides);
  detail::SourceKeys<R> sources{rule, context.shard.order.is_by_id ? nullptr : context.indexes.data()};
  const detail::BroughtKeys<Engine, R> brought(engine, sides, sources);

  const detail::Members members = members_of(targets);
  const detail::Workspace workspace(context.backend, "tables of sum_by_key");
  const auto starts = workspace.starts(members.count, detail::KeysOfTarget{edges, members});
  const EdgeCount most = sides.size() * engine.graph().max_degree() + detail::KeysOfTarget::kBesideEdges;
  const detail::SumByKey<R, typename Engine::EdgeDataType> function{
      sources, members, edges, context.shard.info.data_bytes, {{starts.data()}}, most};
  context.backend.gather(members.count, workspace.total(starts), function);
}

}  // namespace alhena
