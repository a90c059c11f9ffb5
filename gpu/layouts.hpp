// A rank's edges, where kernels can read them: on the card as far as the budget goes, and the rest in pinned memory.
#pragma once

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

// For steps in one direction. What was not asked for is empty.
struct DeviceLayouts {
  std::vector<DeviceStrips> strips;
  std::shared_ptr<const DeviceLists> pull;
  std::shared_ptr<const DeviceLists> push;

  // For sparse steps across ranks: see MirrorPlaces. `regions` is where each rank's part of a packed array starts.
  DeviceArray<EdgeCount> mirror_offsets;
  DeviceArray<MirrorPlace> mirror_places;
  std::vector<EdgeCount> regions;
};

// One for each of the shard's sides, whose edges it takes. Nothing stays in pageable memory.
std::vector<DeviceLayouts> build_device_layouts(const std::shared_ptr<Device>& device, Shard& shard,
                                                const GpuTuning& tuning);

}  // namespace alhena::detail
