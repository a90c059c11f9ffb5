#include "alhena/core/cpu/lanes.hpp"

#include <algorithm>
#include <limits>

namespace alhena::detail {

Lanes::Lanes(const Shard& shard)
    : least_sources_(shard.tuning.least_sources_per_lane),
      max_degree_(shard.census.max_degree),
      has_hubs_(has_hubs(max_degree_, shard.census.arcs, shard.census.partition.vertices())) {}

bool Lanes::take(std::size_t sources, bool goes_ahead) {
  --warm_steps_;
  is_resting_ = is_resting_ && std::chrono::steady_clock::now() < end_of_rest_;
  threads_ = thread_count();
  is_shared_ = threads_could_share(sources * (goes_ahead ? kRoundsAhead : 1));
  return sources * max_degree_ <= kMostEdges && (is_shared_ || !has_hubs_);
}

bool Lanes::keep(std::size_t vertices) const {
  return warm_steps_ > 0 && threads_could_share(vertices) && vertices <= kItemsPerTask * shared_lanes();
}

void Lanes::rest_if_stalled(std::size_t sources) {
  using namespace std::chrono_literals;
  if (least_sources_ <= 1) return;  // a tuning that asks for lanes at every step gets them, whatever the clock says
  const auto ample = 1ms + 100ns * static_cast<std::int64_t>(sources * max_degree_);
  const auto now = std::chrono::steady_clock::now();
  const auto stall = now - start_ - ample;
  if (stall <= 0ns) return;
  rest_per_stall_ = start_ - end_of_rest_ < stall ? std::min(2 * rest_per_stall_, 16) : 1;
  end_of_rest_ = now + rest_per_stall_ * stall;
  is_resting_ = true;
}

std::span<Lane> Lanes::prepare(std::span<const Vertex> sources, std::size_t signal_bytes) {
  constexpr std::size_t kStepsBetweenBalancing = 8;
  constexpr std::size_t kLeastRoom = 1 << 12;
  constexpr std::int64_t kWarmSteps = 8;
  if (lanes_.size() != threads_ + 1 || room_ < sources.size() || signal_bytes_ < signal_bytes) {
    const std::size_t room = std::max({room_, 2 * sources.size(), kLeastRoom});
    edge_room_ = std::min(2 * room * max_degree_, kMostEdges);
    room_ = steps_ = 0;
    warm_steps_ = 0;
    signal_bytes_ = std::max(signal_bytes_, signal_bytes);
    lanes_ = std::vector<Lane>(threads_ + 1);
    for (Lane& lane : lanes_) {
      lane.sources = HostArray<Vertex>(room);
      lane.reached = HostArray<Vertex>(2 * edge_room_ + 1);  // from the lanes that go ahead, and from those that do not
      lane.strays = HostArray<std::byte>(edge_room_ * signal_bytes_);
    }
    room_ = room;
  }
  if (!is_shared_) return std::span(lanes_).last(1);
  if (steps_++ % kStepsBetweenBalancing == 0) balance(sources);
  warm_steps_ = kWarmSteps;
  start_ = std::chrono::steady_clock::now();
  return std::span(lanes_).first(shared_lanes());
}

void Lanes::balance(std::span<const Vertex> sources) {
  constexpr std::size_t kSamplesPerLane = 64;
  std::vector<std::uint32_t> sample(std::min(sources.size(), kSamplesPerLane * shared_lanes()));
  for (std::size_t i = 0; i < sample.size(); ++i) sample[i] = sources[i * sources.size() / sample.size()].index;
  std::ranges::sort(sample);
  std::uint32_t end = std::numeric_limits<std::uint32_t>::max();
  for (std::size_t i = shared_lanes(); i-- > 0;) {
    lanes_[i].first = i == 0 ? 0 : sample[i * sample.size() / shared_lanes()];
    lanes_[i].size = end - lanes_[i].first;
    end = lanes_[i].first;
  }
}

std::span<const Vertex> Lane::pick(std::span<const Vertex> among, Vertex* room) const {
  const auto if_held = [among, from = first, width = size](std::size_t i) {
    return Choice{among[i], among[i].index - from < width};
  };
  return {room, list_chosen({0, among.size()}, if_held, room)};
}

}  // namespace alhena::detail
