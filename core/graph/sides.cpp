#include "alhena/core/graph/sides.hpp"

#include <utility>

#include "alhena/core/base/error.hpp"
#include "alhena/core/graph/shard.hpp"

namespace alhena::detail {
namespace {

template <class Layout>
std::shared_ptr<Layout> shared(Layout layout) {
  return std::make_shared<Layout>(std::move(layout));
}

// Lists leave their side before another layout takes their memory, so that a failure leaves none half overwritten.
Lists take(std::shared_ptr<Lists>& lists) { return std::move(*std::exchange(lists, nullptr)); }

// On one rank, a side's lists by source are the opposite side's by target.
bool is_alone(const Shard& shard) { return shard.communicator.size() == 1; }
std::size_t opposite(const Shard& shard, std::size_t side) { return shard.info.directed ? 1 - side : side; }

}  // namespace

void Sides::set_pull(std::size_t side, SideLists edges) {
  sides_[side] = {.mirrors = std::move(edges.mirrors), .pull = shared(std::move(edges.lists))};
}

void Sides::set_push(std::size_t side, SideLists edges) {
  sides_[side] = {.mirrors = std::move(edges.mirrors), .push = shared(std::move(edges.lists))};
}

const Mirrors& Sides::open(std::size_t side) const {
  const std::scoped_lock lock(mutex_);
  std::optional<Mirrors>& mirrors = sides_[side].mirrors;
  if (mirrors) return *mirrors;
  if (is_alone(shard_)) return mirrors.emplace(no_mirrors(shard_.owned().size()));
  SideLists brought = origin_(side);
  sides_[side].pull = shared(std::move(brought.lists));
  return mirrors.emplace(std::move(brought.mirrors));
}

bool Sides::is_open(std::size_t side) const {
  const std::scoped_lock lock(mutex_);
  return sides_[side].mirrors.has_value();
}

HostLayouts Sides::at_hand(std::size_t side) const {
  const std::scoped_lock lock(mutex_);
  return {.pull = sides_[side].pull, .push = sides_[side].push};
}

Lists Sides::make_pull(std::size_t side) const {
  const Side& own = sides_[side];
  if (own.tiles) return lists_of(*own.tiles, shard_.degrees(side));
  if (is_alone(shard_) && origin_) return origin_(side).lists;
  if (own.push) return transpose(*own.push, shard_.tuning);
  const Side& other = sides_[opposite(shard_, side)];
  if (!is_alone(shard_) || (!other.pull && !other.push && !other.tiles)) {
    throw Error(shard_.info.name + " lost its edges when memory ran out. Load it again", ErrorKind::memory);
  }
  return transpose(*pull(opposite(shard_, side)), shard_.tuning);
}

std::shared_ptr<const Lists> Sides::pull(std::size_t side) const {
  const std::scoped_lock lock(mutex_);
  if (!sides_[side].pull) sides_[side].pull = shared(make_pull(side));
  return sides_[side].pull;
}

bool Sides::may_give_up_pull(std::size_t side) const {
  return !shard_.layouts.pull && sides_[side].pull.use_count() == 1;
}

std::shared_ptr<const Lists> Sides::push(std::size_t side) const {
  const std::scoped_lock lock(mutex_);
  Side& own = sides_[side];
  if (own.push) return own.push;
  if (is_alone(shard_)) return own.push = pull(opposite(shard_, side));
  pull(side);
  const bool is_last = may_give_up_pull(side) && !shard_.layouts.sweep && !own.patches;
  return own.push = shared(is_last ? transpose(take(own.pull), shard_.tuning) : transpose(*own.pull, shard_.tuning));
}

std::shared_ptr<const MirrorPlaces> Sides::mirror_places(std::size_t side) const {
  const std::scoped_lock lock(mutex_);
  std::shared_ptr<const MirrorPlaces>& places = sides_[side].mirror_places;
  if (!places) places = shared(find_mirror_places(open(side)));
  return places;
}

HostLayouts Sides::sweep(std::size_t side) const {
  const std::scoped_lock lock(mutex_);
  Side& own = sides_[side];
  if (own.tiles || own.patches) return {own.tiles, own.patches};
  if (std::optional<Patches> patches = make_patches(*pull(side), shard_.tuning)) {
    return {nullptr, own.patches = shared(std::move(*patches))};
  }
  // The backward side may be made from these lists, so that comes first.
  if (is_alone(shard_) && side == 0 && shard_.layouts.backward && !shard_.layouts.pull) pull(opposite(shard_, side));
  const bool is_last = may_give_up_pull(side);
  own.tiles = shared(is_last ? make_tiles(take(own.pull), shard_.tuning) : make_tiles(*own.pull, shard_.tuning));
  return {own.tiles};
}

}  // namespace alhena::detail
