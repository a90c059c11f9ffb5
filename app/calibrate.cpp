// Compiled once for each back end.
#include "alhena/app/calibrate.hpp"

#include <random>

#include "alhena/app/backend.hpp"
#include "alhena/core/base/stopwatch.hpp"
#include "alhena/core/engine/engine.hpp"
#include "alhena/core/io/memory_source.hpp"

namespace alhena::app::detail {
namespace {

// Long enough for the kernel's scheduler to share a busy core fairly.
constexpr double kSeconds = 0.12;
constexpr std::size_t kEdgesPerVertex = 16;

struct CountEdges {
  using Message = double;
  using Combine = Sum;
  static constexpr bool kEveryTarget = true;

  ALHENA_HD double signal(Vertex) const { return 1; }
  ALHENA_HD double slot(Vertex, double edges) const { return edges; }
};

// Each bit of an id is set one time in four, which is about the skew of a Kronecker graph.
Graph<> skewed_graph(unsigned scale) {
  namespace core = alhena::detail;
  const VertexId vertices = VertexId{1} << scale;
  HostArray<core::StoredEdge> edges(vertices * kEdgesPerVertex);
  std::mt19937_64 random;
  for (core::StoredEdge& edge : edges) {
    std::uint64_t bits = random();
    bits &= random();
    edge = {static_cast<std::uint32_t>(bits % vertices), static_cast<std::uint32_t>((bits >> 32) % vertices)};
  }
  const Communicator alone;
  const auto source = core::memory_source(alone, {.name = "calibration", .vertices = vertices}, std::move(edges));
  return Graph<>(core::load_shard(alone, *source, {.layouts = {.sweep = true}}));
}

}  // namespace

template <class Device>
double edges_per_second(const Communicator& communicator, const GpuOptions& gpu, unsigned scale) {
  typename Device::Options options;
  if constexpr (std::is_same_v<Device, Gpu>) options = gpu;
  Engine<Device> engine(skewed_graph(scale), options);
  const auto all = engine.all_vertices();
  engine.process_edges(CountEdges{}, all);
  communicator.barrier();
  const alhena::detail::Stopwatch watch;
  double edges = 0;
  while (watch.seconds() < kSeconds) edges += engine.process_edges(CountEdges{}, all);
  return edges / watch.seconds();
}

template double edges_per_second<Backend>(const Communicator&, const GpuOptions&, unsigned);

}  // namespace alhena::app::detail
