// Memory for arrays whose size follows the edges: on the card as far as the budget goes, and else pinned on the host,
// where the same kernels read it. It keeps account of what went there, for the user.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "alhena/gpu/array.hpp"

namespace alhena::detail {

class BulkMemory {
 public:
  // `reserved` bytes of the budget are for the vertices.
  BulkMemory(std::shared_ptr<Device> device, std::uint64_t reserved, const GpuOptions& options);

  const std::shared_ptr<Device>& device() const { return device_; }

  // For a layout, which lasts as long as the engine.
  template <class T>
  DeviceArray<T> for_edges(std::size_t count) {
    return {device_, count, place_edges(count * sizeof(T))};
  }

  // For what a primitive or a build needs for a while. `what` is plural, and completes "The ... did not fit".
  template <class T>
  DeviceArray<T> for_work(std::size_t count, const char* what) {
    return {device_, count, place_work(count * sizeof(T), what)};
  }

  // The largest array of each kind that would go on the card now.
  std::uint64_t room_for_edges() const;
  std::uint64_t room_for_work() const;

  // Work may take this much even of what is reserved.
  std::uint64_t small_beside_free() const { return free_bytes() / 4; }

  // Sentences that say what has gone to the host so far, why, and what would help.
  std::vector<std::string> remarks() const;

 private:
  struct Shortfall {
    std::uint64_t need;
    std::uint64_t room;
  };

  std::uint64_t free_bytes() const { return device_->budget() - device_->used(); }
  Place place_edges(std::uint64_t bytes);
  Place place_work(std::uint64_t bytes, const char* what);

  std::shared_ptr<Device> device_;
  std::uint64_t reserved_;
  bool is_limited_;  // by the user, and not by the card
  std::uint64_t edges_on_card_ = 0;
  std::uint64_t edges_on_host_ = 0;
  std::map<std::string, Shortfall> first_shortfalls_;  // by what fell short
};

}  // namespace alhena::detail
