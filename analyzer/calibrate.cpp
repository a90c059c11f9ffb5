// Compiled once for each back end.
#include "alhena/analyzer/calibrate.hpp"

#include "alhena/analyzer/backend.hpp"
#include "alhena/analyzer/calibrate_graph.hpp"
#include "alhena/core/base/stopwatch.hpp"
#include "alhena/core/engine/engine.hpp"
#include "alhena/core/io/memory_source.hpp"

namespace alhena::detail {
namespace {

struct CountEdges {
  using Message = double;
  using Combine = Sum;
  static constexpr bool kEveryTarget = true;

  ALHENA_HD double signal(Vertex) const { return 1; }
  ALHENA_HD double slot(Vertex, double edges) const { return edges; }
};

Graph<> skewed_graph(unsigned scale) {
  const Communicator alone;
  const auto source =
      memory_source(alone, {.name = "calibration", .vertices = VertexId{1} << scale}, trial_edges(scale));
  return Graph<>(load_shard(alone, *source, {.layouts = {.sweep = true}}));
}

}  // namespace

template <class Device>
double edges_per_second(const Communicator& communicator, const GpuOptions& gpu, unsigned scale) {
  typename Device::Options options;
  if constexpr (std::is_same_v<Device, Gpu>) options = gpu;
  Engine<Device> engine(skewed_graph(scale), options);
  const auto all = engine.all_vertices();
  engine.process_edges(CountEdges{}, all);
  const Stopwatch watch{};
  return steady_rate([&] { return engine.process_edges(CountEdges{}, all); }, [&] { return watch.seconds(); },
                     [&] { communicator.barrier(); });
}

template double edges_per_second<Backend>(const Communicator&, const GpuOptions&, unsigned);

}  // namespace alhena::detail
