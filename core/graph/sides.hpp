// A rank's edges, in whichever layouts steps have needed so far. Side 0 serves forward steps, and side 1 the backward
// steps of a directed graph. Each layout is made on first use from what is at hand, and then shared by all engines.
#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>

#include "alhena/core/graph/lists.hpp"
#include "alhena/core/graph/mirrors.hpp"
#include "alhena/core/graph/patches.hpp"
#include "alhena/core/graph/tiles.hpp"

namespace alhena::detail {

struct Shard;

// For steps in one direction. What has not been needed is null.
struct HostLayouts {
  std::shared_ptr<const Tiles> tiles;
  std::shared_ptr<const Patches> patches;  // in place of the tiles
  std::shared_ptr<const Lists> pull;       // by target: hubs first, and parallel edges together
  std::shared_ptr<const Lists> push;       // by source, mirrors included, in no order
  std::shared_ptr<const MirrorPlaces> mirror_places;
};

// Which of a target's edges a dense step reads now: it works on the first while the mirrors' messages travel.
enum class Sources { owned, mirrors };

// The edges that end at this rank's vertices, by target.
struct SideLists {
  Lists lists;
  Mirrors mirrors;
};

// Members may be called from several threads, and give the same edges whatever was asked for before.
class Sides {
 public:
  // Brings a side from a file or from the other ranks. Collective.
  using Origin = std::function<SideLists(std::size_t side)>;

  explicit Sides(const Shard& shard) : shard_(shard) {}

  // For the loader. Several ranks need side 0 and an origin; one needs any lists, or an origin.
  void set_origin(Origin origin) { origin_ = std::move(origin); }
  void set_pull(std::size_t side, SideLists edges);
  void set_push(std::size_t side, SideLists edges);

  // Brings the side to this rank, as the members below need. Collective, unless it is here already, as side 0 is.
  const Mirrors& open(std::size_t side) const;
  bool is_open(std::size_t side) const;

  // These do not communicate. Unless the graph was loaded for pull lists, or someone holds them, those give their
  // memory to the last layout that it was loaded for, and are made again if they are ever needed.
  std::shared_ptr<const Lists> pull(std::size_t side) const;
  std::shared_ptr<const Lists> push(std::size_t side) const;
  std::shared_ptr<const MirrorPlaces> mirror_places(std::size_t side) const;
  HostLayouts sweep(std::size_t side) const;  // only its tiles or patches

  // Only the lists that the side has now, for a device that makes the others itself.
  HostLayouts at_hand(std::size_t side) const;

 private:
  struct Side {
    std::optional<Mirrors> mirrors;
    std::shared_ptr<Lists> pull;
    std::shared_ptr<const Lists> push;
    std::shared_ptr<const Tiles> tiles;
    std::shared_ptr<const Patches> patches;
    std::shared_ptr<const MirrorPlaces> mirror_places;
  };

  Lists make_pull(std::size_t side) const;
  bool may_give_up_pull(std::size_t side) const;

  const Shard& shard_;
  Origin origin_;
  mutable std::recursive_mutex mutex_;
  mutable std::array<Side, 2> sides_;
};

}  // namespace alhena::detail
