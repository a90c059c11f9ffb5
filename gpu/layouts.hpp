// A rank's edges, where kernels can read them. The graph's stored lists are uploaded, and the card makes the rest.
#pragma once

#include <array>
#include <map>
#include <memory>
#include <vector>

#include "alhena/gpu/building.hpp"

namespace alhena::detail {

// For steps in one direction. What has not been needed is empty.
struct DeviceLayouts {
  std::map<std::size_t, std::vector<DeviceStrips>> strips;  // by the sources in a slab
  std::shared_ptr<const DeviceLists> pull;
  std::shared_ptr<const DeviceLists> push;

  // For sparse steps across ranks: see MirrorPlaces. `regions` is where each rank's part of a packed array starts.
  DeviceArray<EdgeCount> mirror_offsets;
  DeviceArray<MirrorPlace> mirror_places;
  std::vector<EdgeCount> regions;
};

class DeviceEdges {
 public:
  // Borrows the memory and the shard.
  DeviceEdges(BulkMemory& memory, const Shard& shard, const GpuTuning& tuning)
      : memory_(memory), shard_(shard), tuning_(tuning) {}

  // Makes whichever of these layouts an open side lacks.
  void lay_out(std::size_t side, Layouts wanted);
  const DeviceLayouts& side(std::size_t number) const { return sides_[number]; }

  // Of a side that has been laid out for sweeps. Their slabs suit messages of this size, if the card has room to make
  // such strips beside the first.
  const std::vector<DeviceStrips>& strips(std::size_t side, std::size_t message_bytes);

 private:
  using OnCard = std::shared_ptr<const DeviceLists>;
  enum By : std::size_t { kByTarget, kBySource };

  // The card has room set aside for the vertices' part of the layouts that the graph was loaded for. Any other's goes
  // where the edges do, unless it is only there to build from.
  enum class Stay { reserved, with_edges, passing };

  template <class T>
  DeviceArray<T> allocate(std::size_t count, Stay stay);
  template <class T>
  DeviceArray<T> upload(const HostArray<T>& values, Stay stay);
  DeviceLists allocate(ListsShape shape, Stay stay);
  OnCard upload(const Lists& lists, Stay stay);
  OnCard turn(const ListsAtHand& lists, Stay stay);

  ListsAtHand at_hand(std::size_t side, By by);
  ListsAtHand to_build_from(std::size_t side);
  OnCard make_pull(std::size_t side, Stay stay);
  const OnCard& pull(std::size_t side, Stay stay);
  const OnCard& push(std::size_t side, Stay stay);
  std::size_t slab_sources(std::size_t side, std::size_t message_bytes) const;

  BulkMemory& memory_;
  const Shard& shard_;
  GpuTuning tuning_;
  std::array<DeviceLayouts, 2> sides_;
  std::array<std::array<OnCard, 2>, 2> lists_;  // by side and By, whether or not steps have asked for them
};

}  // namespace alhena::detail
