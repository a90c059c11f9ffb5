#include "alhena/core/cpu/lanes.hpp"

#include <algorithm>
#include <limits>

namespace alhena::detail {

bool Lanes::take(std::size_t sources, bool goes_ahead) {
  constexpr std::size_t kAhead = 16;  // such a step stands for about this many
  --warm_steps_;
  if (thread_count() == 1 || sources * (goes_ahead ? kAhead : 1) < least_sources_ * thread_count() ||
      sources * max_degree_ > kMostEdges)
    return false;
  return --resting_steps_ < 0;
}

bool Lanes::keep(std::size_t vertices) const {
  return warm_steps_ > 0 && resting_steps_ <= 0 && vertices >= least_sources_ * lanes_.size() &&
         vertices <= kItemsPerTask * lanes_.size();
}

void Lanes::rest_if_stalled(std::size_t sources) {
  using namespace std::chrono_literals;
  if (least_sources_ <= 1) return;  // a tuning that asks for lanes at every step gets them, whatever the clock says
  const auto ample = 1ms + 100ns * static_cast<std::int64_t>(sources * max_degree_);
  resting_steps_ = (std::chrono::steady_clock::now() - start_ - ample) / 10us;
}

void Lanes::prepare(std::span<const Vertex> sources, std::size_t signal_bytes) {
  constexpr std::size_t kStepsBetweenBalancing = 8;
  constexpr std::size_t kLeastRoom = 1 << 12;
  constexpr std::int64_t kWarmSteps = 8;
  if (lanes_.size() != thread_count() || room_ < sources.size() || signal_bytes_ < signal_bytes) {
    const std::size_t room = std::max({room_, 2 * sources.size(), kLeastRoom});
    edge_room_ = std::min(2 * room * max_degree_, kMostEdges);
    room_ = steps_ = 0;
    warm_steps_ = 0;
    signal_bytes_ = std::max(signal_bytes_, signal_bytes);
    lanes_ = std::vector<Lane>(thread_count());
    for (Lane& lane : lanes_) {
      lane.sources = HostArray<Vertex>(room);
      lane.signals = HostArray<std::byte>(room * signal_bytes_);
      lane.chain.reserve(room);
      lane.touched = HostQueue(2 * edge_room_);  // from the lanes that go ahead, and from those that do not
      lane.chosen = HostQueue(2 * edge_room_);
      lane.strays = HostArray<std::byte>(edge_room_ * signal_bytes_);
    }
    room_ = room;
  }
  if (steps_++ % kStepsBetweenBalancing == 0) balance(sources);
  warm_steps_ = kWarmSteps;
  start_ = std::chrono::steady_clock::now();
}

void Lanes::balance(std::span<const Vertex> sources) {
  constexpr std::size_t kSamplesPerLane = 64;
  std::vector<std::uint32_t> sample(std::min(sources.size(), kSamplesPerLane * lanes_.size()));
  for (std::size_t i = 0; i < sample.size(); ++i) sample[i] = sources[i * sources.size() / sample.size()].index;
  std::ranges::sort(sample);
  std::uint32_t end = std::numeric_limits<std::uint32_t>::max();
  for (std::size_t i = lanes_.size(); i-- > 0;) {
    lanes_[i].first = i == 0 ? 0 : sample[i * sample.size() / lanes_.size()];
    lanes_[i].size = end - lanes_[i].first;
    end = lanes_[i].first;
  }
}

std::span<const Vertex> Lanes::Lane::pick(std::span<const Vertex> among, Vertex* room) const {
  std::size_t count = 0;
  for (const std::uint32_t from = first, width = size; const Vertex vertex : among) {
    room[count] = vertex;
    count += vertex.index - from < width ? 1 : 0;
  }
  return {room, count};
}

}  // namespace alhena::detail
