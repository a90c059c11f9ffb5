// Mirrors: this rank's stand-ins for other ranks' vertices that have edges to its own.
//
// An edge's source is an index: owned vertices first, then the mirrors by owner, each owner's in its own order. Owner
// and holder so agree on a sequence, and a dense step sends values with no ids.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "alhena/core/comm/communicator.hpp"
#include "alhena/core/graph/partition.hpp"
#include "alhena/core/graph/vertex_order.hpp"

namespace alhena::detail {

struct Mirrors {
  std::vector<std::size_t> starts;  // the source index of each rank's first mirror here, then the number of sources
  Parcels<std::uint32_t> exported;  // for each rank, the owned vertices that it mirrors, in sequence
  std::vector<std::size_t> starts_there;  // for each rank, the source index that it gives the first of those
};

// Finds the mirrors, and turns `sources` from ids into source indexes. Collective.
Mirrors assign_mirrors(const Communicator& communicator, const Partition& partition, const VertexOrder& order,
                       std::span<std::uint32_t> sources);

// Where a mirror of an owned vertex is.
struct MirrorPlace {
  std::uint32_t rank;
  std::uint32_t source;
};

// The mirrors of each owned vertex, for sparse steps.
struct MirrorPlaces {
  HostArray<EdgeCount> offsets;
  HostArray<MirrorPlace> places;
};

MirrorPlaces find_mirror_places(const Mirrors& mirrors);

}  // namespace alhena::detail
