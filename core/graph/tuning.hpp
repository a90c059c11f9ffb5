#pragma once

#include <cstddef>
#include <cstdint>

#include "alhena/core/graph/paths.hpp"

namespace alhena::detail {

// Sizes that users do not set. Tests do, so that small graphs take the paths of large ones.
struct Tuning {
  // Edges read and routed at a time. Buffers are a few times this; smaller batches spend longer in collectives.
  std::size_t batch_edges = std::size_t{1} << 20;
  // Powers of two up to 2^16, as an edge is stored as two 16-bit offsets. A stripe's totals should fit in the L2 cache.
  std::uint32_t stripe_vertices = 1 << 16;
  std::uint32_t tile_sources = 1 << 16;
  // A stripe is one thread's task, so those of hubs are cut short. More stripes balance better and need less scratch
  // space for sorting; with fewer, a sweep reads each source's value fewer times.
  std::size_t stripes_per_thread = 6;
  // A sweep takes patches if, with their padding and halos, they are under this many times the edges.
  std::size_t patch_budget = 2;
  // The nodes of highest degree, for which each thread that counts triangles keeps a table of 4 bytes each.
  std::uint32_t marked_hubs = 1 << 19;
  // With fewer active vertices for each thread, one thread is done before the others would have started.
  std::size_t least_sources_per_lane = 128;
  // A sparse step pushes this many edges a thread at a time. Its bins hold as many, or one for each vertex.
  std::size_t least_binned_messages = 1 << 17;
  unsigned vector_bits = 512;  // at most
  // The messages of fewer sources stay in the last cache, and are not worth staging.
  std::size_t least_staged_sources = 1 << 22;
  // Lets a lone rank use a stored graph's lists where the system caches them, and not copy them. Whoever sets this must
  // watch the file, as app/failure/file_watch.hpp does.
  bool maps_lists = false;
  Paths paths;
};

}  // namespace alhena::detail
