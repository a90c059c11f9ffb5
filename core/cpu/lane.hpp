// One thread's part of a short sparse step: see lanes.hpp.
//
// The vertices of such a step lie in many pages, so its time follows the number of arrays that it touches. Where the
// rule allows, a slot therefore runs as soon as its message comes, and there is no inbox.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>
#include <utility>

#include "alhena/core/base/inbox.hpp"
#include "alhena/core/base/prefetch.hpp"
#include "alhena/core/cpu/collect.hpp"
#include "alhena/core/cpu/push.hpp"

namespace alhena::detail {

struct alignas(128) Lane {
  std::uint32_t first = 0;
  std::uint32_t size = kMaxVertices;
  HostArray<Vertex> sources;
  // The targets that have messages in the inbox, or that their slots chose. In the end, those for the next frontier.
  HostArray<Vertex> reached;
  std::size_t reached_count = 0;
  HostArray<std::byte> strays;  // signals for other lanes, each with its target for a source
  std::size_t stray_count = 0;
  std::size_t pushed = 0;  // from so many sources in this step

  bool holds(std::uint32_t index) const { return index - first < size; }

  // Lists the vertices that it holds, in room for all.
  std::span<const Vertex> pick(std::span<const Vertex> among, Vertex* room) const;
};

template <class Step, class Stored>
class LaneWork {
  using R = typename Step::Rule;

 public:
  using Message = typename R::Message;

  LaneWork(const Step& step, const Lists& lists)
      : message_of_(step.message_of()),
        call_slot_(step.call_slot()),
        lists_(lists),
        inbox_(skips_inbox() ? Inbox<R>(nullptr, nullptr) : step.inbox(step.context.owned)) {}

  void push(Lane& lane, std::span<const Vertex> sources) const {
    constexpr std::size_t kAhead = 24;
    lane.reached_count = 0;
    lane.pushed += sources.size();
    const auto prefetch_list = [lists = lists_.view(), data = data_as<Stored>(lists_.data.data())](Vertex source) {
      const EdgeCount first = lists.offsets[source.index];
      for (const EdgeCount edge : {first, first + 3}) {
        prefetch_line(lists.neighbours + edge);
        if constexpr (!std::is_void_v<Stored>) prefetch_line(data + edge);
      }
    };
    for (const Vertex source : sources.first(std::min(2 * kAhead, sources.size())))
      prefetch_line(lists_.offsets.data() + source.index);
    for (const Vertex source : sources.first(std::min(kAhead, sources.size()))) prefetch_list(source);
    const auto push_of = [=, lists = lists_.view(), message_of = message_of_](std::size_t i) {
      const auto later = [&](std::size_t by) { return sources[std::min(i + by, sources.size() - 1)]; };
      prefetch_line(lists.offsets + later(2 * kAhead).index);
      prefetch_list(later(kAhead));
      return Push<Message>{lists.edges(sources[i].index), message_of(sources[i])};
    };
    const Pusher<R, Stored, Terrain::lane> pusher(call_slot_.rule, lists_,
                                                  {lane.first, VertexId{lane.first} + lane.size});
    pusher.push({0, sources.size()}, push_of, [&](Arrivals<Message> arrivals) { take(lane, arrivals); });
  }

  // Pushes again and again from the vertices that change within the bucket, if the rule allows.
  template <class HasRoom>
  void go_ahead([[maybe_unused]] Lane& lane, [[maybe_unused]] const HasRoom& has_room) const {
    if constexpr (GoesAhead<R>) {
      constexpr int kMostRounds = 64;
      if (!goes_ahead(call_slot_.rule)) return;
      const auto ahead = call_slot_.rule.ahead;
      HostQueue::Writer to_pile(*ahead.pile);
      const std::size_t before = lane.pushed;
      std::size_t repeats = 0;
      for (int round = 1; round < kMostRounds && has_room(); ++round) {
        const std::span next = sort_out(ahead, {lane.reached.data(), lane.reached_count}, to_pile, lane.sources.data());
        for (const Vertex vertex : next) repeats += ahead.stamp(vertex) ? 1 : 0;
        push(lane, next);
      }
      ahead.spend(lane.pushed - before, repeats);
    }
  }

  void take_strays(Lane& lane, const Lane& from) const {
    const auto* const strays = reinterpret_cast<const Signal<Message>*>(from.strays.data());
    for (const auto& stray : std::span(strays, &from == &lane ? 0 : from.stray_count)) {
      const Vertex target{stray.source};
      if (!lane.holds(target.index) || (MaySkipInbox<R> && !wants(call_slot_.rule, target, stray.message()))) continue;
      if (arrive(target, stray.message())) lane.reached[lane.reached_count++] = target;
    }
  }

  // Runs the slots that are left. Returns the sum of their results, or leaves the chosen vertices in `reached`.
  typename Step::Total finish(Lane& lane) const {
    Vertex* const targets = lane.reached.data();
    const auto slot = [targets, call_slot = call_slot_, inbox = inbox_](std::size_t i) {
      return call_slot(targets[i], inbox.take(targets[i].index));
    };
    if constexpr (std::is_same_v<typename Step::Result, Choice>) {
      if (!skips_inbox()) lane.reached_count = list_chosen({0, lane.reached_count}, slot, targets);
      if constexpr (GoesAhead<R>) {
        if (!skips_inbox()) return {};
        HostQueue::Writer to_pile(*call_slot_.rule.ahead.pile);
        lane.reached_count = sort_out(call_slot_.rule.ahead, {targets, lane.reached_count}, to_pile, targets).size();
      }
      return {};
    } else {
      Totaller<typename Step::Total, Sum> emit;
      emit.each({0, std::exchange(lane.reached_count, 0)}, slot);
      return emit.total;
    }
  }

 private:
  bool skips_inbox() const { return GoesAhead<R> ? goes_ahead(call_slot_.rule) : MaySkipInbox<R>; }

  // Says whether to list the target.
  bool arrive(Vertex target, const Message& message) const {
    if constexpr (MaySkipInbox<R>) {
      if (skips_inbox()) return wants(call_slot_.rule, target) && call_slot_.rule.slot(target, message);
    }
    return inbox_.add_alone(target.index, message);
  }

  void take(Lane& lane, Arrivals<Message> arrivals) const {
    auto* const strays = reinterpret_cast<Signal<Message>*>(lane.strays.data());
    for (const std::uint32_t target : std::span(arrivals.targets, skips_inbox() ? 0 : arrivals.count)) {
      inbox_.prefetch(target);
      prefetch_slot(call_slot_.rule, {target});
    }
    const auto take_one = [=, &lane, work = *this, first = lane.first, size = lane.size](std::size_t i) {
      const Vertex target{arrivals.targets[i]};
      if (target.index - first < size) return Choice{target, work.arrive(target, arrivals.messages[i])};
      strays[lane.stray_count++] = {target.index, arrivals.messages[i]};
      return Choice{};
    };
    lane.reached_count += list_chosen({0, arrivals.count}, take_one, lane.reached.data() + lane.reached_count);
  }

  decltype(std::declval<Step>().message_of()) message_of_;
  decltype(std::declval<Step>().call_slot()) call_slot_;
  const Lists& lists_;
  Inbox<R> inbox_;
};

}  // namespace alhena::detail
