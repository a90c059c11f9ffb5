// Short sparse steps on the CPU, as a road map has by the thousand.
//
// Such a step is too short to share out pass by pass, and its state should stay in the caches that hold it. So each
// thread keeps a lane, a range of vertices, from step to step. It pushes from the active ones, takes the messages that
// stay in the lane and sets the others aside, and after one barrier finishes the lane's slots. Nothing is atomic. Some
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

#include "alhena/core/base/members.hpp"
#include "alhena/core/cpu/lane.hpp"
#include "alhena/core/graph/shard.hpp"

namespace alhena::detail {

class Lanes {
 public:
  explicit Lanes(const Shard& shard);

  // Whether to run a step here. Lanes are balanced by vertices, and not by edges, so they are for graphs with no hubs.
  bool take(std::size_t sources, bool goes_ahead);

  // Runs a Step (core/engine/delivery.hpp) that has just been taken.
  template <class Stored, class Step>
  typename Step::Total step(const Step& step, const Lists& lists) {
    using Work = LaneWork<Step, Stored>;
    const std::span sources(step.active.list, step.active.count);
    const std::span<Lane> lanes = prepare(sources, sizeof(Signal<typename Work::Message>));
    const Work work(step, lists);
    HostArray<typename Step::Total> totals(lanes.size());
    in_two_phases(
        lanes.size(),
        [&](std::size_t number) {
          Lane& lane = lanes[number];
          lane.stray_count = lane.pushed = 0;
          work.push(lane, lanes.size() > 1 ? lane.pick(sources, lane.sources.data()) : sources);
          work.go_ahead(lane, [&] { return has_room_after(lane); });
        },
        [&](std::size_t number) {
          for (const Lane& other : lanes) work.take_strays(lanes[number], other);
          totals[number] = work.finish(lanes[number]);
        });
    typename Step::Total total{};
    std::size_t pushed = 0;
    for (std::size_t i = 0; i < lanes.size(); ++i) {
      total = Sum{}(total, totals[i]);
      pushed += lanes[i].pushed;
      step.context.chosen.append(lanes[i].reached.data(), lanes[i].reached_count);
    }
    if (lanes.size() > 1) rest_if_stalled(pushed);
    return total;
  }

  // Whether a pass over that many vertices should stay in the lanes. One thread that read their state between two steps
  // would pull it out of the others' caches, which costs more than the pass.
  bool keep(std::size_t vertices) const;

  // Queues the vertices that satisfy the predicate.
  template <class Predicate>
  void choose(const Predicate& predicate, std::span<const Vertex> among, HostQueue& chosen) {
    start_ = std::chrono::steady_clock::now();
    on_fixed_threads(shared_lanes(), [&](std::size_t number) {
      HostQueue::Writer emit(chosen);
      std::array<Vertex, 512> room;
      for (std::size_t first = 0; first < among.size(); first += room.size()) {
        const auto mine =
            lanes_[number].pick(among.subspan(first, std::min(room.size(), among.size() - first)), room.data());
        emit.each({0, mine.size()}, ChooseMembers<Predicate>{predicate, {mine.data(), mine.size()}});
      }
    });
    rest_if_stalled(among.size());
  }

 private:
  static constexpr EdgeCount kMostEdges = 1 << 19;

  std::size_t shared_lanes() const { return lanes_.size() - 1; }

  // Makes room, so that the threads need not, and now and then moves the lanes' borders to even them.
  std::span<Lane> prepare(std::span<const Vertex> sources, std::size_t signal_bytes);
  void balance(std::span<const Vertex> sources);

  // On cores that are shared with other work, a barrier can wait milliseconds for a thread. One thread is then faster,
  // so the others rest for as long as that wait, and for longer each time that they stall again at once.
  void rest_if_stalled(std::size_t sources);

  // All lanes' strays may go to one.
  bool has_room_after(const Lane& lane) const {
    const std::size_t reached = lane.reached_count;
    if (!is_shared_ && threads_could_share(reached * kRoundsAhead)) return false;
    return reached > 0 && reached <= room_ && (lane.stray_count + reached * max_degree_) * shared_lanes() <= edge_room_;
  }
  bool threads_could_share(std::size_t sources) const {
    return threads_ > 1 && !is_resting_ && sources >= least_sources_ * threads_;
  }

  static constexpr std::size_t kRoundsAhead = 16;  // that a step which goes ahead stands for

  std::size_t least_sources_;
  EdgeCount max_degree_;
  bool has_hubs_;
  std::vector<Lane> lanes_;  // one for each thread, and last one with all vertices, for steps too short to share
  bool is_shared_ = false;   // of the step that was last taken
  std::size_t threads_ = 1;
  std::size_t room_ = 0;  // in sources
  std::size_t edge_room_ = 0;
  std::size_t signal_bytes_ = 0;
  std::size_t steps_ = 0;
  std::chrono::steady_clock::time_point start_;
  std::chrono::steady_clock::time_point end_of_rest_;
  int rest_per_stall_ = 1;
  bool is_resting_ = false;
  std::int64_t warm_steps_ = 0;  // for how many more, if they run elsewhere, the lanes count as holding the state
};

}  // namespace alhena::detail
