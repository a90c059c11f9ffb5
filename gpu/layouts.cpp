#include "alhena/gpu/layouts.hpp"

#include <map>

#include "alhena/core/base/error.hpp"

namespace alhena::detail {
namespace {

template <class T>
DeviceArray<T> upload_edges(const std::shared_ptr<Device>& device, const HostArray<T>& values) {
  return {device, std::span(values), device->place_edges(values.size() * sizeof(T))};
}

std::vector<DeviceStrips> upload_strips(const std::shared_ptr<Device>& device, const Lists& pull,
                                        const GpuTuning& tuning) {
  const std::size_t owned = pull.offsets.size() - 1;
  const std::size_t cached = std::max<std::size_t>(device->properties().l2CacheSize / 2 / sizeof(float), 1 << 20);
  std::vector<DeviceStrips> pieces;
  for (const IdRange sources :
       cut_slabs(owned, pull.far_count, tuning.slab_sources > 0 ? tuning.slab_sources : cached)) {
    for (const IdRange targets : cut_pieces(pull, tuning.piece_edges)) {
      const HostStrips strips = make_strips(pull, sources, targets);
      if (strips.edges.empty()) continue;
      pieces.push_back({sources.begin < owned ? Sources::owned : Sources::mirrors, upload_edges(device, strips.edges),
                        upload_edges(device, strips.data), upload_edges(device, strips.first_rows),
                        upload_edges(device, strips.targets)});
    }
  }
  return pieces;
}

}  // namespace

std::vector<DeviceLayouts> build_device_layouts(const std::shared_ptr<Device>& device, Shard& shard,
                                                const GpuTuning& tuning) {
  const Layouts wanted = shard.layouts;
  const std::vector<HostLayouts> hosts =
      build_host_layouts(shard, {.pull = wanted.pull || wanted.sweep, .push = wanted.push});

  std::map<const Lists*, std::shared_ptr<const DeviceLists>> uploaded;  // sides may share their lists
  const auto upload_lists = [&](const Lists& lists) {
    auto& copy = uploaded[&lists];
    if (copy) return copy;
    return copy = std::make_shared<const DeviceLists>(DeviceLists{{device, std::span(lists.offsets)},
                                                                  upload_edges(device, lists.neighbours),
                                                                  upload_edges(device, lists.data)});
  };

  std::vector<DeviceLayouts> sides(hosts.size());
  for (std::size_t side = 0; side < sides.size(); ++side) {
    const Mirrors& mirrors = shard.sides[side].mirrors;
    if (mirrors.starts.back() >= kNoSource)
      throw Error("a GPU holds fewer than 2^31 vertices and mirrors. Use more ranks");
    if (wanted.sweep) sides[side].strips = upload_strips(device, *hosts[side].pull, tuning);
    if (wanted.pull) sides[side].pull = upload_lists(*hosts[side].pull);
    if (wanted.push) sides[side].push = upload_lists(*hosts[side].push);
    if (!wanted.push || shard.communicator.size() == 1) continue;
    const MirrorPlaces places = find_mirror_places(mirrors);
    sides[side].mirror_offsets = {device, std::span(places.offsets)};
    sides[side].mirror_places = {device, std::span(places.places)};
    sides[side].regions.assign(mirrors.exported.offsets.begin(), mirrors.exported.offsets.end());
  }
  return sides;
}

}  // namespace alhena::detail
