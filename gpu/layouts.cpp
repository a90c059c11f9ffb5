#include "alhena/gpu/layouts.hpp"

#include <algorithm>
#include <atomic>

#include "alhena/core/base/error.hpp"
#include "alhena/core/base/parallel.hpp"

namespace alhena::detail {
namespace {

template <class T>
DeviceArray<T> upload_edges(const std::shared_ptr<Device>& device, const HostArray<T>& values) {
  return {device, std::span(values), device->place_edges(values.size() * sizeof(T))};
}

// The card has room set aside for the vertices' part of the layouts that the graph was loaded for. Any other's goes
// where the edges do.
template <class T>
DeviceArray<T> upload_for_vertices(const std::shared_ptr<Device>& device, const HostArray<T>& values,
                                   bool is_reserved) {
  return is_reserved ? DeviceArray<T>(device, std::span(values)) : upload_edges(device, values);
}

// Lists that several ranks read from a file are in the file's order, and not in that of their source indexes.
bool is_sorted(const Lists& lists) {
  std::atomic<bool> sorted = true;
  parallel_for(lists.size(), [&](std::size_t i) {
    const std::uint32_t* const neighbours = lists.neighbours.data();
    if (!std::is_sorted(neighbours + lists.offsets[i], neighbours + lists.offsets[i + 1])) sorted = false;
  });
  return sorted;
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

std::shared_ptr<const DeviceLists> DeviceEdges::upload(const std::shared_ptr<const Lists>& lists, bool is_reserved) {
  std::shared_ptr<const DeviceLists>& copy = uploaded_[lists];
  if (copy) return copy;
  return copy = std::make_shared<const DeviceLists>(
             DeviceLists{upload_for_vertices(device_, lists->offsets, is_reserved),
                         upload_edges(device_, lists->neighbours), upload_edges(device_, lists->data)});
}

void DeviceEdges::lay_out(std::size_t side, Layouts wanted) {
  const Sides& host = shard_.sides;
  const Mirrors& mirrors = host.open(side);
  if (mirrors.starts.back() >= kNoSource) {
    throw Error("a GPU holds fewer than 2^31 vertices and mirrors. Use more ranks", ErrorKind::device);
  }
  const Layouts reserved = side == 0 || shard_.layouts.backward ? shard_.layouts : Layouts{};
  DeviceLayouts& own = sides_[side];
  if (wanted.sweep && !own.has_strips) {
    const std::shared_ptr<const Lists> pull = host.pull(side);
    own.strips = shard_.communicator.size() == 1 || is_sorted(*pull)
                     ? upload_strips(device_, *pull, tuning_)
                     : upload_strips(device_, transpose(transpose(*pull, shard_.tuning), shard_.tuning), tuning_);
    own.has_strips = true;
  }
  if (wanted.pull && !own.pull) own.pull = upload(host.pull(side), reserved.pull);
  if (!wanted.push || own.push) return;
  if (shard_.communicator.size() > 1) {
    const MirrorPlaces places = find_mirror_places(mirrors);
    own.mirror_offsets = upload_for_vertices(device_, places.offsets, reserved.push);
    own.mirror_places = upload_for_vertices(device_, places.places, reserved.push);
    own.regions.assign(mirrors.exported.offsets.begin(), mirrors.exported.offsets.end());
  }
  own.push = upload(host.push(side), reserved.push);
}

}  // namespace alhena::detail
