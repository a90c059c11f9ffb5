// Lists of vertices whose lengths are known on the card first, and on the host only if it waits.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>

#include "alhena/gpu/array.hpp"

namespace alhena::detail {

// Counters that start at zero. They are cleared many at a time, so that taking one seldom gives the card any work.
template <class T>
class FreshCounters {
 public:
  FreshCounters() = default;
  explicit FreshCounters(const std::shared_ptr<Device>& device) : device_(device.get()), counters_(device, 2 * kHalf) {}

  // It keeps its value for the next kHalf calls.
  T* take() {
    T* const counter = counters_.data() + taken_++ % (2 * kHalf);
    if (taken_ % kHalf == 1) device_->zero(counter, kHalf * sizeof(T));
    return counter;
  }

 private:
  static constexpr std::size_t kHalf = 64;

  const Device* device_ = nullptr;
  DeviceArray<T> counters_;
  std::size_t taken_ = 0;
};

// How many vertices a list has and, if it adds up their degrees, how many edges.
struct Tally {
  EdgeCount edges = 0;
  std::uint32_t size = 0;
};

// A queue as kernels see it.
struct QueueView {
  Vertex* vertices;
  Tally* tally;
  const std::uint32_t* degrees = nullptr;
};

// How many items a kernel has: a number, or else the size in a tally that earlier kernels leave.
struct Count {
  Count(std::size_t known) : most(known) {}
  Count(const Tally* source, std::size_t bound, EdgeCount edge_limit = std::numeric_limits<EdgeCount>::max())
      : most(bound), tally(source), most_edges(edge_limit) {}

  // A tally with too many edges counts as empty.
  __device__ std::size_t read() const {
    if (tally == nullptr) return most;
    return tally->edges <= most_edges ? tally->size : 0;
  }

  std::size_t most;
  const Tally* tally = nullptr;
  EdgeCount most_edges = 0;
};

// Vertices that kernels append, in no fixed order.
class DeviceQueue {
 public:
  DeviceQueue() = default;
  DeviceQueue(const std::shared_ptr<Device>& device, std::size_t capacity, const std::uint32_t* degrees = nullptr)
      : device_(device.get()), vertices_(device, capacity), degrees_(degrees), tallies_(device) {
    clear();
  }

  // For kernels that are launched before the next call of any other member.
  QueueView view() {
    known_.reset();
    return {vertices_.data(), tally_, degrees_};
  }
  const Vertex* data() const { return vertices_.data(); }

  // The vertices, and a `count` from before, stay readable until kernels append again.
  void clear() {
    tally_ = tallies_.take();
    known_ = Tally{};
  }

  // For a kernel, with no wait. The caller may know a bound that is below the capacity.
  Count count(std::size_t most) const { return {tally_, std::min(most, vertices_.size())}; }

  // These wait for the kernels so far, if any may have appended since the last wait.
  std::size_t size() const { return tally().size; }
  std::optional<EdgeCount> edges() const { return degrees_ != nullptr ? std::optional(tally().edges) : std::nullopt; }

 private:
  const Tally& tally() const {
    if (!known_) {
      Tally tally;
      device_->copy(&tally, tally_, sizeof tally);
      known_ = tally;
    }
    return *known_;
  }

  const Device* device_ = nullptr;
  DeviceArray<Vertex> vertices_;
  const std::uint32_t* degrees_ = nullptr;
  FreshCounters<Tally> tallies_;
  Tally* tally_ = nullptr;
  mutable std::optional<Tally> known_;
};

}  // namespace alhena::detail
