// Arrays that every rank has in full, and of which each owns one part.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "alhena/core/comm/communicator.hpp"
#include "alhena/core/graph/partition.hpp"

namespace alhena::detail::gemini {

// Where each rank's part starts, and then the size, in bytes.
inline std::vector<std::size_t> part_offsets(const Partition& partition, int ranks, std::size_t item_bytes) {
  std::vector<std::size_t> offsets{0};
  for (int rank = 0; rank < ranks; ++rank) offsets.push_back(partition.range(rank).end * item_bytes);
  return offsets;
}

// Copies each part from its owner to `root`, or to all. Collective.
inline void share_parts(const Communicator& communicator, void* array, std::span<const std::size_t> offsets,
                        std::optional<int> root = {}) {
  Receives receives = byte_spans(static_cast<std::byte*>(array), offsets);
  const int me = communicator.rank();
  const std::span<const std::byte> mine = receives[me];
  Sends sends(communicator.size());
  for (int rank = 0; rank < communicator.size(); ++rank) {
    if (rank != me && root.value_or(rank) == rank) sends[rank] = mine;
    if (rank == me || root.value_or(me) != me) receives[rank] = {};
  }
  communicator.start(sends, receives)->wait();
}

}  // namespace alhena::detail::gemini
