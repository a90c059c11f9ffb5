#include "alhena/gpu/layouts.hpp"

#include <algorithm>

#include "alhena/core/base/error.hpp"

namespace alhena::detail {
namespace {

bool has_one_rank(const Shard& shard) { return shard.communicator.size() == 1; }

// On one rank, a side's lists by source are the opposite side's by target.
std::size_t opposite_side(const Shard& shard, std::size_t side) { return shard.info.directed ? 1 - side : side; }

// At worst every edge is a row.
std::uint64_t most_bytes_like(const std::vector<DeviceStrips>& pieces) {
  std::uint64_t bytes = 0;
  for (const DeviceStrips& strips : pieces)
    bytes += 2 * strips.edges.size() * sizeof(std::uint32_t) + strips.data.size();
  return bytes;
}

}  // namespace

template <class T>
DeviceArray<T> DeviceEdges::allocate(std::size_t count, Stay stay) {
  if (stay == Stay::reserved) return {memory_.device(), count};
  return stay == Stay::passing ? memory_.for_work<T>(count, kForBuilding) : memory_.for_edges<T>(count);
}

template <class T>
DeviceArray<T> DeviceEdges::upload(const HostArray<T>& values, Stay stay) {
  DeviceArray<T> copy = allocate<T>(values.size(), stay);
  memory_.device()->copy(copy.data(), values.data(), values.size() * sizeof(T));
  return copy;
}

DeviceLists DeviceEdges::allocate(ListsShape shape, Stay stay) {
  const Stay of_edges = stay == Stay::passing ? stay : Stay::with_edges;
  return {allocate<EdgeCount>(shape.lists + 1, stay), allocate<std::uint32_t>(shape.edges, of_edges),
          allocate<std::byte>(shape.edges * shape.data_bytes, of_edges), shape.data_bytes, shape.far_count};
}

DeviceEdges::OnCard DeviceEdges::upload(const Lists& lists, Stay stay) {
  DeviceLists copy = allocate(ListsShape::of(lists), stay);
  const ListsView from = lists.view();
  const Device& device = *memory_.device();
  device.copy(copy.offsets.data(), from.offsets, copy.offsets.size() * sizeof(EdgeCount));
  device.copy(copy.neighbours.data(), from.neighbours, copy.neighbours.size() * sizeof(std::uint32_t));
  device.copy(copy.data.data(), from.data, copy.data.size());
  return std::make_shared<const DeviceLists>(std::move(copy));
}

DeviceEdges::OnCard DeviceEdges::turn(const ListsAtHand& lists, Stay stay) {
  DeviceLists turned = allocate(lists.shape().turned(), stay);
  turn_lists(memory_, lists, turned, tuning_.piece_edges);
  return std::make_shared<const DeviceLists>(std::move(turned));
}

// If the card has room for every layout that may follow, the host's lists go there to stay, and are never sent again.
ListsAtHand DeviceEdges::at_hand(std::size_t side, By by) {
  constexpr std::uint64_t kMostLayouts = 8;  // each side's two kinds of lists, and two of strips
  const HostLayouts host = shard_.sides.at_hand(side);
  const std::shared_ptr<const Lists>& on_host = by == kByTarget ? host.pull : host.push;
  OnCard& on_card = lists_[side][by];
  if (on_host && !on_card && kMostLayouts * ListsShape::of(*on_host).bytes() <= memory_.room_for_edges())
    on_card = upload(*on_host, Stay::with_edges);
  return {on_host, on_card};
}

ListsAtHand DeviceEdges::to_build_from(std::size_t side) {
  if (ListsAtHand lists = at_hand(side, kByTarget)) return lists;
  return {nullptr, make_pull(side, Stay::passing)};
}

// Failing all else, as after a CPU's sweep has taken the lists' memory, the graph makes them again.
DeviceEdges::OnCard DeviceEdges::make_pull(std::size_t side, Stay stay) {
  if (!shard_.sides.at_hand(side).pull) {
    if (has_one_rank(shard_) && shard_.info.directed) {
      if (const ListsAtHand lists = at_hand(1 - side, kByTarget)) return turn(lists, stay);
    }
    if (const ListsAtHand lists = at_hand(side, kBySource)) return turn(lists, stay);
  }
  return upload(*shard_.sides.pull(side), stay);
}

const DeviceEdges::OnCard& DeviceEdges::pull(std::size_t side, Stay stay) {
  OnCard& lists = lists_[side][kByTarget];
  if (!lists) lists = make_pull(side, stay);
  return lists;
}

const DeviceEdges::OnCard& DeviceEdges::push(std::size_t side, Stay stay) {
  OnCard& lists = lists_[side][kBySource];
  if (lists) return lists;
  const std::shared_ptr<const Lists> on_host = shard_.sides.at_hand(side).push;
  if (has_one_rank(shard_)) {
    const std::size_t opposite = opposite_side(shard_, side);
    if (!on_host || lists_[opposite][kByTarget] || shard_.sides.at_hand(opposite).pull)
      return lists = pull(opposite, stay);
  }
  return lists = on_host ? upload(*on_host, stay) : turn(to_build_from(side), stay);
}

// A slab's messages fill half of the L2 cache. With a small cache, slabs so small would have a row for most edges.
std::size_t DeviceEdges::slab_sources(std::size_t side, std::size_t message_bytes) const {
  constexpr std::size_t kLeastSlabBytes = 4 << 20;
  const std::size_t bytes = std::max<std::size_t>(memory_.device()->properties().l2CacheSize / 2, kLeastSlabBytes);
  const std::size_t sources = tuning_.slab_sources > 0 ? tuning_.slab_sources : bytes / message_bytes;
  return std::max<std::size_t>(std::min(sources, shard_.sides.open(side).starts.back()), 1);
}

const std::vector<DeviceStrips>& DeviceEdges::strips(std::size_t side, std::size_t message_bytes) {
  auto& made = sides_[side].strips;
  const std::size_t size = slab_sources(side, message_bytes);
  if (const auto found = made.find(size); found != made.end()) return found->second;
  if (!made.empty() && most_bytes_like(made.begin()->second) > memory_.room_for_edges()) return made.begin()->second;
  const Slabs slabs{static_cast<std::uint32_t>(shard_.owned().size()), static_cast<std::uint32_t>(size)};
  return made.emplace(size, build_strips(memory_, to_build_from(side), slabs, tuning_.piece_edges)).first->second;
}

// Strips come last: they are made from the lists, and being read in order, they suffer least from being streamed.
void DeviceEdges::lay_out(std::size_t side, Layouts wanted) {
  const Mirrors& mirrors = shard_.sides.open(side);
  if (mirrors.starts.back() >= kNoSource) {
    throw Error("a GPU holds fewer than 2^31 vertices and mirrors. Use more ranks", ErrorKind::device);
  }
  const Layouts reserved = side == 0 || shard_.layouts.backward ? shard_.layouts : Layouts{};
  const auto stay = [](bool is_reserved) { return is_reserved ? Stay::reserved : Stay::with_edges; };
  DeviceLayouts& own = sides_[side];
  if (wanted.pull) own.pull = pull(side, stay(reserved.pull));
  if (wanted.push && !own.push) {
    if (!has_one_rank(shard_)) {
      const MirrorPlaces places = find_mirror_places(mirrors);
      own.mirror_offsets = upload(places.offsets, stay(reserved.push));
      own.mirror_places = upload(places.places, stay(reserved.push));
      own.regions.assign(mirrors.exported.offsets.begin(), mirrors.exported.offsets.end());
    }
    own.push = push(side, stay(reserved.push));
  }
  if (wanted.sweep && own.strips.empty()) strips(side, sizeof(Weight));  // as most messages are
}

}  // namespace alhena::detail
