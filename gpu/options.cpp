#include "alhena/gpu/options.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace alhena::detail {
namespace {

constexpr std::uint64_t kEngineBytesPerVertex = 48;  // ids, degrees, out-weights, three queues and a scan
constexpr std::uint64_t kBytesPerMirror = 80;        // a 16-byte message in both modes, room to grow, and its list
constexpr std::uint64_t kFixedBytes = 64 << 10;      // partial sums, and arrays' rounding

}  // namespace

// A twentieth of the card is left for the driver, which loads kernels as they are first used.
std::uint64_t gpu_budget(const GpuOptions& options) {
  const std::uint64_t usable = options.card->free_bytes - options.card->free_bytes / 20;
  return std::min(usable, options.memory_limit.value_or(usable));
}

std::uint64_t gpu_vertex_bytes(std::uint64_t owned, std::uint64_t mirrored, Layouts layouts,
                               const GpuOptions& options) {
  const std::uint64_t lists = (layouts.backward ? 2 : 1) * ((layouts.pull ? 1 : 0) + (layouts.push ? 2 : 0));
  return kFixedBytes + owned * (kEngineBytesPerVertex + options.state_bytes_per_vertex + lists * sizeof(EdgeCount)) +
         mirrored * kBytesPerMirror;
}

std::uint64_t gpu_vertex_bytes(const Shard& shard, const GpuOptions& options) {
  std::uint64_t mirrored = 0;
  for (std::size_t side = 0; side <= (shard.layouts.backward ? shard.out_side() : 0); ++side) {
    // A side that has not been needed yet is taken to be like the first.
    const Mirrors& mirrors = shard.sides.open(shard.sides.is_open(side) ? side : 0);
    mirrored += mirrors.starts.back() - mirrors.starts.front() + mirrors.exported.items.size();
  }
  return gpu_vertex_bytes(shard.owned().size(), mirrored, shard.layouts, options);
}

std::string gpu_shortfall(const Shard& shard, const GpuOptions& options) {
  const std::uint64_t need = gpu_vertex_bytes(shard, options);
  if (need <= gpu_budget(options)) return "";
  const bool is_capped = options.memory_limit == gpu_budget(options);
  return fmt::format("the vertex state needs {} on the {}, and {} is {}. {}", describe_bytes(need), options.card->name,
                     describe_bytes(gpu_budget(options)), is_capped ? "the limit" : "free",
                     is_capped ? "Raise the limit" : "Spread the graph over more GPUs");
}

}  // namespace alhena::detail
