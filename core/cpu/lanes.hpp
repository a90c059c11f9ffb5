// Short sparse steps on the CPU, as a road map has by the thousand.
//
// Such a step is too short to share out pass by pass, and its state should stay in the caches that hold it. So each
// thread keeps a lane, a range of vertices, from step to step. It pushes from the active ones, adds the messages that
// stay in the lane and sets the others aside, and after one barrier runs the lane's slots. Nothing is atomic. Some
// rules let it go through many rounds of its own before that barrier.
#pragma once

#include <algorithm>
#include <array>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>
#include <vector>

#include "alhena/core/cpu/push.hpp"
#include "alhena/core/graph/pushes.hpp"
#include "alhena/core/graph/shard.hpp"

namespace alhena::detail {

template <class R>
bool goes_ahead([[maybe_unused]] const R& rule) {
  if constexpr (GoesAhead<R>) return rule.pile != nullptr;
  return false;
}

class Lanes {
 public:
  explicit Lanes(const Shard& shard)
      : least_sources_(shard.tuning.least_sources_per_lane), max_degree_(shard.census.max_degree) {}

  // Whether to run a step here. Lanes are balanced by vertices, and not by edges, so they are for graphs with no hubs.
  bool take(std::size_t sources, bool goes_ahead);

  // Pushes message_of(source) from each source, and calls deliver(inbox, place in it, target) for each target that it
  // reaches. Returns the sum of the results, or queues them.
  template <class Stored, class R, class MessageOf, class Deliver>
  auto step(std::span<const Vertex> sources, const MessageOf& message_of, ListsView lists, Inbox<R> inbox,
            const R& rule, const Deliver& deliver, HostQueue& chosen) {
    using Result = decltype(deliver(inbox, 0, Vertex{}));
    constexpr bool kChooses = std::is_same_v<Result, Choice>;
    prepare(sources, sizeof(Signal<typename R::Message>));
    HostArray<Result> totals(kChooses ? 0 : lanes_.size());
    in_two_phases(
        lanes_.size(),
        [&](std::size_t number) {
          Lane& lane = lanes_[number];
          const auto push_from = [&](std::span<const Vertex> mine) {
            push<Stored>(lane, mine, message_of, lists, inbox, rule);
          };
          lane.chosen.clear();
          lane.stray_count = lane.pushed = 0;
          push_from(lane.pick(sources, lane.sources.data()));
          if constexpr (GoesAhead<R>) {
            if (goes_ahead(rule)) go_ahead(lane, inbox, rule, deliver, push_from);
          }
        },
        [&](std::size_t number) {
          Lane& lane = lanes_[number];
          take_strays(lane, inbox);
          const Deliver local = deliver;
          const std::span targets(lane.touched.data(), lane.touched.size());
          if constexpr (kChooses) {
            HostQueue::Writer emit(lane.chosen);
            for (const Vertex target : targets) emit(local(inbox, target.index, target));
          } else {
            Result total{};
            for (const Vertex target : targets) total = Sum{}(total, local(inbox, target.index, target));
            totals[number] = total;
          }
        });
    std::size_t pushed = 0;
    for (const Lane& lane : lanes_) pushed += lane.pushed;
    rest_if_stalled(pushed);
    if constexpr (kChooses) {
      for (const Lane& lane : lanes_) chosen.append(lane.chosen);
      return Nothing{};
    } else {
      Result total{};
      for (const Result& part : totals) total = Sum{}(total, part);
      return total;
    }
  }

  // Whether a pass over that many vertices should stay in the lanes. One thread that read their state between two steps
  // would pull it out of the others' caches, which costs more than the pass.
  bool keep(std::size_t vertices) const;

  // Queues the vertices that satisfy the predicate.
  template <class Predicate>
  void choose(const Predicate& predicate, std::span<const Vertex> among, HostQueue& chosen) {
    start_ = std::chrono::steady_clock::now();
    on_fixed_threads(lanes_.size(), [&](std::size_t number) {
      const Predicate local = predicate;
      HostQueue::Writer emit(chosen);
      std::array<Vertex, 512> mine;
      for (std::size_t first = 0; first < among.size(); first += mine.size()) {
        const auto batch = among.subspan(first, std::min(mine.size(), among.size() - first));
        for (const Vertex vertex : lanes_[number].pick(batch, mine.data())) emit({vertex, local(vertex)});
      }
    });
    rest_if_stalled(among.size());
  }

 private:
  static constexpr EdgeCount kMostEdges = 1 << 19;

  struct alignas(128) Lane {
    std::uint32_t first = 0;
    std::uint32_t size = 0;
    HostArray<Vertex> sources;
    HostArray<std::byte> signals;
    ListChain chain;
    HostQueue touched{0};
    HostQueue chosen{0};
    HostArray<std::byte> strays;  // signals, each with its target for a source
    std::size_t stray_count = 0;
    std::size_t pushed = 0;  // from so many sources in this step

    bool holds(std::uint32_t index) const { return index - first < size; }

    // Lists the vertices that it holds, in room for all.
    std::span<const Vertex> pick(std::span<const Vertex> among, Vertex* room) const;
  };

  // Makes room, so that the threads need not, and now and then moves the lanes' borders to even them.
  void prepare(std::span<const Vertex> sources, std::size_t signal_bytes);
  void balance(std::span<const Vertex> sources);

  // On cores that are shared with other work, a barrier can wait milliseconds for a thread. One thread is then faster.
  void rest_if_stalled(std::size_t sources);

  template <class Stored, class R, class MessageOf>
  static void push(Lane& lane, std::span<const Vertex> mine, const MessageOf message_of, ListsView lists,
                   Inbox<R> inbox, const R& rule) {
    using Message = typename R::Message;
    auto* const signals = reinterpret_cast<Signal<Message>*>(lane.signals.data());
    lane.touched.clear();
    lane.pushed += mine.size();
    lane.chain.assign_alone(mine.size(), [&, mine](std::size_t i) {
      signals[i] = {mine[i].index, message_of(mine[i])};
      return PushesOf<R>{signals, lists}(i).edges;
    });
    auto* const strays = reinterpret_cast<Signal<Message>*>(lane.strays.data());
    const auto add = [inbox, strays, first = lane.first, size = lane.size, &count = lane.stray_count](
                         std::uint32_t target, const Message& message) {
      if (target - first < size) return inbox.add_alone(target, message);
      strays[count++] = {target, message};
      return false;
    };
    const Pusher<R, Stored> pusher(rule, inbox, lists, signals, {lane.first, VertexId{lane.first} + lane.size});
    pusher.push(lane.chain, lane.chain.positions(), add, lane.touched);
  }

  // Runs the lane's slots and pushes again, while the changed vertices are in the bucket and there is room.
  template <class R, class Deliver, class Push>
  void go_ahead(Lane& lane, Inbox<R> inbox, const R rule, const Deliver deliver, const Push& push_from) const {
    constexpr int kMostRounds = 64;
    HostQueue::Writer to_pile(*rule.pile);
    typename R::Costs costs;
    Vertex* const next = lane.sources.data();
    for (int round = 1; round < kMostRounds && has_room_after(lane); ++round) {
      std::size_t changed = 0;
      for (const Vertex target : std::span(lane.touched.data(), lane.touched.size())) {
        next[changed] = target;
        changed += deliver(inbox, target.index, target).chosen ? 1 : 0;
      }
      std::size_t count = 0;
      for (const Vertex vertex : std::span(next, changed)) {
        to_pile({vertex, rule.add_to_pile(vertex)});
        next[count] = vertex;
        count += rule.hand_out(vertex) ? 1 : 0;
      }
      for (const Vertex vertex : std::span(next, count)) costs = costs + rule.cost_of(vertex);
      push_from({next, count});
    }
    rule.spend(costs);
  }

  // All lanes' strays may go to one.
  bool has_room_after(const Lane& lane) const {
    const std::size_t touched = lane.touched.size();
    return touched > 0 && touched <= room_ && (lane.stray_count + touched * max_degree_) * lanes_.size() <= edge_room_;
  }

  template <class R>
  void take_strays(Lane& lane, Inbox<R> inbox) const {
    HostQueue::Writer emit(lane.touched);
    for (const Lane& other : lanes_) {
      const auto* const strays = reinterpret_cast<const Signal<typename R::Message>*>(other.strays.data());
      for (const auto& stray : std::span(strays, &other == &lane ? 0 : other.stray_count)) {
        const std::uint32_t target = stray.source;
        if (lane.holds(target)) emit({Vertex{target}, inbox.add_alone(target, stray.message())});
      }
    }
  }

  std::size_t least_sources_;
  EdgeCount max_degree_;
  std::vector<Lane> lanes_;
  std::size_t room_ = 0;  // in sources
  std::size_t edge_room_ = 0;
  std::size_t signal_bytes_ = 0;
  std::size_t steps_ = 0;
  std::chrono::steady_clock::time_point start_;
  std::int64_t resting_steps_ = 0;
  std::int64_t warm_steps_ = 0;  // for how many more, if they run elsewhere, the lanes count as holding the state
};

}  // namespace alhena::detail
