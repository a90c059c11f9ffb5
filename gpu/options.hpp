// The settings of the CUDA back end, and the memory that it will need. This header needs no CUDA.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "alhena/core/graph/shard.hpp"
#include "alhena/gpu/cards.hpp"

namespace alhena {
namespace detail {

// For the benchmark's variants, and for tests.
struct GpuTuning {
  unsigned block_threads = 256;
  unsigned threads_per_processor = 2048;  // in a whole grid, whose threads then stride over the work
  std::size_t slab_sources = 0;           // sources that a sweep reads at a time; 0 is what half of the L2 cache holds
  std::size_t piece_edges = std::size_t{1} << 26;  // what a sweep keeps on the card, or streams, as one
};

}  // namespace detail

struct GpuOptions {
  // From choose_card. If unset the engine calls that itself, which needs every rank to be a Gpu.
  std::optional<Card> card;

  // The most device memory to use. Edges that do not fit stay in pinned host memory, and are read from there.
  std::optional<std::uint64_t> memory_limit;

  // Memory to keep free for the algorithm's arrays, frontiers and messages. The default covers every built-in one.
  std::size_t state_bytes_per_vertex = 96;

  // NCCL's library, or "none". If empty: $ALHENA_NCCL, else libnccl.so.2 wherever the system finds it.
  std::string nccl_library;
  double nccl_timeout_seconds = 600;

  detail::GpuTuning tuning;
};

namespace detail {

// What the engine may allocate on the card, which must be set.
std::uint64_t gpu_budget(const GpuOptions& options);

// What must be on the card for a rank of this size: everything but the edges.
std::uint64_t gpu_vertex_bytes(std::uint64_t owned, std::uint64_t mirrored, Layouts layouts, const GpuOptions& options);
std::uint64_t gpu_vertex_bytes(const Shard& shard, const GpuOptions& options);

// Why even that does not fit, or nothing if it does.
std::string gpu_shortfall(const Shard& shard, const GpuOptions& options);

}  // namespace detail
}  // namespace alhena
