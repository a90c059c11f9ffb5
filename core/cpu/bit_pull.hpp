// Dense steps on the CPU for rules whose message only says that a target was reached, as in a breadth-first search.
//
// The messages are packed into bits, which stay in the cache. Where a search of a list will end cannot be predicted, so
// a batch of lists is searched together, a few edges of each in every pass, with no branch on what they find.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "alhena/core/cpu/listing.hpp"
#include "alhena/core/graph/lists.hpp"

namespace alhena::detail {

class BitPull {
 public:
  // Takes a message for each source.
  void load(std::span<const bool> messages, bool silence);

  // Of up to kMostTested targets, which all have edges, keeps those with a source that spoke. Returns how many.
  std::size_t keep_reached(ListsView lists, std::span<Vertex> targets) const;

 private:
  HostArray<std::uint64_t> has_spoken_;
};

}  // namespace alhena::detail
