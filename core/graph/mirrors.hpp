// Mirrors: this rank's stand-ins for other ranks' vertices that have edges to its own.
//
// An edge's source is an index: owned vertices first, then the mirrors by owner, each owner's in its own order. Owner
// and holder so agree on a sequence, and a dense step sends values with no ids.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "alhena/core/base/types.hpp"
#include "alhena/core/comm/communicator.hpp"

namespace alhena::detail {

struct Mirrors {
  std::vector<std::size_t> starts;  // the source index of each rank's first mirror here, then the number of sources
  Parcels<std::uint32_t> exported;  // for each rank, the owned vertices that it mirrors, in sequence
  std::vector<std::size_t> starts_there;  // for each rank, the source index that it gives the first of those
};

// Those of a lone rank.
Mirrors no_mirrors(std::size_t owned);

// A numbering of all vertices that every rank knows: their ids, or their places in a file.
struct Numbering {
  struct Run {
    IdRange numbers;
    int owner;
  };
  std::vector<Run> runs;                                 // in order, from 0
  std::function<std::uint32_t(std::uint32_t)> index_of;  // for this rank's own numbers
};

// Finds the mirrors of one of several ranks, and turns `sources` from numbers into source indexes. Collective.
Mirrors assign_mirrors(const Communicator& communicator, const Numbering& numbering, std::span<std::uint32_t> sources);

// Sets each mirror's entry, after the owned vertices', to its owner's. Collective.
void copy_to_mirrors(const Communicator& communicator, const Mirrors& mirrors, std::span<std::uint32_t> values);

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
