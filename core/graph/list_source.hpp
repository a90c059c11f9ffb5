// What an EdgeSource also is if it holds a graph's sorted lists. The loader knows files only through this, so a program
// that builds its graphs in memory links none of their readers.
#pragma once

#include <cstddef>

#include "alhena/core/graph/shard.hpp"

namespace alhena::detail {

class ListSource {
 public:
  virtual ~ListSource() = default;

  // Whether the lists still are the graph's: no option has overridden their direction.
  virtual bool keeps_direction() const = 0;

  // Gives the shard its census, its order, the lists of side `first`, and a way to get the others. Collective; throws
  // JobError.
  virtual void load_lists(Shard& shard, std::size_t first, const CensusOptions& options) const = 0;

  // Reads this rank's share of the edges, and their extras, into memory, as `share` and `read` need. Collective; throws
  // JobError.
  virtual void unpack() = 0;
};

}  // namespace alhena::detail
