#include "alhena/analyzer/shares.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <numeric>

#include "alhena/analyzer/calibrate.hpp"
#include "alhena/core/base/host.hpp"
#include "alhena/core/base/memory_limit.hpp"
#include "alhena/core/base/parallel.hpp"
#include "alhena/core/base/stopwatch.hpp"
#include "alhena/core/comm/threads.hpp"

namespace alhena::detail {
namespace {

// Equal machines measure up to about this far apart, and equal shares keep their runs repeatable.
constexpr double kNoise = 1.3;

// Measuring takes about a quarter of a second, which is what a few rounds take on a graph of this size.
constexpr EdgeCount kLeastMeasuredEdges = 1 << 24;

// The trial graph keeps within a card's budget. A card with no room for the smallest will not get to run the job.
double speed_of_rank(const Communicator& communicator, const GpuOptions& gpu) {
  for (unsigned scale = 20; gpu.card && scale >= 10; --scale) {
    const std::uint64_t vertices = std::uint64_t{1} << scale;
    if (2 * gpu_vertex_bytes(vertices, 0, {.sweep = true}, gpu) <= gpu_budget(gpu))
      return edges_per_second<Gpu>(communicator, gpu, scale);
  }
  return edges_per_second<Cpu>(communicator, gpu, thread_count() > 4 ? 19 : 17);
}

// How often this rank's threads can read the clock in a moment: a few of the scheduler's turns, so a busy core shows.
double pace_of_rank() {
  constexpr double kSeconds = 0.012;
  std::atomic<std::uint64_t> total = 0;
  const Stopwatch watch;
  on_fixed_threads(thread_count(), [&](std::size_t) {
    std::uint64_t reads = 1;
    while (watch.seconds() < kSeconds) ++reads;
    total += reads;
  });
  return static_cast<double>(total);
}

// Ranks of one host with no card and equally many threads can differ only if some have busy or slow cores.
bool are_alike(const Communicator& communicator, const GpuOptions& gpu) {
  const std::vector<std::string> ranks =
      communicator.all_gather_text(fmt::format("{} {}", host_name(), granted_threads()));
  if (communicator.any(gpu.card || ranks[communicator.rank()] != ranks.front())) return false;
  const auto [slowest, fastest] = std::ranges::minmax(communicator.all_gather(pace_of_rank()));
  return fastest <= kNoise * slowest;
}

// Takes a rank's mirrors to be about as many as its own vertices, on each side of the exchange.
double capacity_of_rank(const Communicator& communicator, const SourceInfo& graph, Layouts layouts,
                        const GpuOptions& gpu) {
  const std::vector<std::string> hosts = communicator.all_gather_text(host_name());
  const std::uint64_t memory =
      gpu.card ? gpu_budget(gpu) : allowed_bytes() / std::count(hosts.begin(), hosts.end(), host_name());
  const std::uint64_t copies =
      (layouts.sweep + layouts.pull + layouts.push) * (layouts.backward || !graph.directed ? 2 : 1);
  const VertexId vertices = graph.vertices.value_or(graph.edges / 8);
  const std::uint64_t need = graph.edges * copies * (sizeof(std::uint32_t) + graph.data_bytes) +
                             gpu_vertex_bytes(vertices, 2 * vertices, layouts, gpu);
  return static_cast<double>(memory) / static_cast<double>(need);
}

}  // namespace

std::vector<double> fair_shares(std::span<const RankStrength> given) {
  std::vector<RankStrength> ranks(given.begin(), given.end());
  const auto [slowest, fastest] = std::ranges::minmax(ranks, {}, &RankStrength::speed);
  double speed = 0;
  double capacity = 0;
  for (RankStrength& rank : ranks) {
    if (fastest.speed <= kNoise * slowest.speed) rank.speed = 1;
    speed += rank.speed;
    capacity += rank.capacity;
  }

  // The ranks that fill up first are served first, and each takes its part of what is left.
  std::vector<std::size_t> order(ranks.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t i) { return ranks[i].capacity / ranks[i].speed; });
  std::vector<double> shares(ranks.size());
  double left = 1;
  for (const std::size_t i : order) {
    shares[i] = std::min(left * ranks[i].speed / speed, ranks[i].capacity / std::min(capacity, 1.0));
    left -= shares[i];
    speed -= ranks[i].speed;
  }
  return shares;
}

std::vector<double> measure_shares(const Communicator& communicator, const SourceInfo& graph, Layouts layouts,
                                   const GpuOptions& gpu) {
  if (communicator.size() == 1) return {};
  const bool is_worth_it = graph.edges >= kLeastMeasuredEdges && !are_alike(communicator, gpu);
  const double speed = is_worth_it ? speed_of_rank(communicator, gpu) : 1;
  return fair_shares(communicator.all_gather(RankStrength{speed, capacity_of_rank(communicator, graph, layouts, gpu)}));
}

}  // namespace alhena::detail
