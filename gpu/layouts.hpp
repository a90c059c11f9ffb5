// A rank's edges, where kernels can read them: on the card as far as the budget goes, and the rest in pinned memory.
#pragma once

#include <array>
#include <map>
#include <memory>
#include <vector>

#include "alhena/gpu/array.hpp"
#include "alhena/gpu/strips.hpp"

namespace alhena::detail {

struct DeviceLists {
  DeviceArray<EdgeCount> offsets;
  DeviceArray<std::uint32_t> neighbours;
  DeviceArray<std::byte> data;

  ListsView view() const { return {offsets.data(), neighbours.data(), data.data()}; }
};

struct StripsView {
  std::size_t count;
  const std::uint32_t* edges;
  const std::uint32_t* first_rows;
  const std::uint32_t* targets;
};

// See HostStrips.
struct DeviceStrips {
  Sources sources;
  DeviceArray<std::uint32_t> edges;
  DeviceArray<std::byte> data;
  DeviceArray<std::uint32_t> first_rows;
  DeviceArray<std::uint32_t> targets;

  StripsView view() const { return {first_rows.size(), edges.data(), first_rows.data(), targets.data()}; }
};

// For steps in one direction. What has not been needed is empty.
struct DeviceLayouts {
  bool has_strips = false;  // even if there are no edges to put in any
  std::vector<DeviceStrips> strips;
  std::shared_ptr<const DeviceLists> pull;
  std::shared_ptr<const DeviceLists> push;

  // For sparse steps across ranks: see MirrorPlaces. `regions` is where each rank's part of a packed array starts.
  DeviceArray<EdgeCount> mirror_offsets;
  DeviceArray<MirrorPlace> mirror_places;
  std::vector<EdgeCount> regions;
};

class DeviceEdges {
 public:
  // Borrows the shard.
  DeviceEdges(std::shared_ptr<Device> device, const Shard& shard, const GpuTuning& tuning)
      : device_(std::move(device)), shard_(shard), tuning_(tuning) {}

  // Uploads whichever of these layouts an open side lacks.
  void lay_out(std::size_t side, Layouts wanted);
  const DeviceLayouts& side(std::size_t number) const { return sides_[number]; }

 private:
  std::shared_ptr<const DeviceLists> upload(const std::shared_ptr<const Lists>& lists, bool is_reserved);

  std::shared_ptr<Device> device_;
  const Shard& shard_;
  GpuTuning tuning_;
  std::array<DeviceLayouts, 2> sides_;
  std::map<std::shared_ptr<const Lists>, std::shared_ptr<const DeviceLists>> uploaded_;  // sides may share their lists
};

}  // namespace alhena::detail
