// A vertex's degree is the number of its edges, in and out, and its strength is the sum of their weights. A directed
// loop goes both out and in, and so counts twice. An undirected one counts once, as in every step.
#pragma once

#include <cstdint>

#include "alhena/core/engine/engine.hpp"

namespace alhena {

inline constexpr Layouts kStrengthLayouts{.pull = true};

namespace detail {

// `in` is empty in an undirected graph.
template <class Total>
struct CountEnds {
  View<const std::uint32_t> out, in;
  ALHENA_HD Total operator()(Vertex v) const { return static_cast<Total>(out[v]) + (in ? in[v] : 0); }
};

struct CopyOutWeight {
  View<double> strength;
  OutWeightView out_weight;
  ALHENA_HD void operator()(Vertex vertex) const { strength[vertex] = out_weight[vertex]; }
};

struct AddInWeights {
  using Message = double;
  using Combine = Sum;

  View<double> strength;

  ALHENA_HD double signal(Vertex) const { return 1; }
  ALHENA_HD double along(double, Weight weight) const { return weight; }
  ALHENA_HD void slot(Vertex target, double incoming) const { strength[target] += incoming; }
};

}  // namespace detail

template <class Total = std::uint64_t, class Engine>
VertexValues<Total> degrees(Engine& engine) {
  const auto in = engine.graph().is_directed() ? engine.in_degrees() : View<const std::uint32_t>();
  return engine.values_of(detail::CountEnds<Total>{engine.out_degrees(), in});
}

template <class Engine>
VertexValues<double> strengths(Engine& engine) {
  if (!engine.graph().has_edge_data()) return degrees<double>(engine);
  const auto all = engine.all_vertices();
  auto strength = engine.vertex_array(0.0);
  engine.process_vertices(detail::CopyOutWeight{strength.view(), engine.out_weights()}, all);
  if (engine.graph().is_directed()) engine.process_edges(detail::AddInWeights{strength.view()}, all);
  return engine.move_to_host(std::move(strength));
}

}  // namespace alhena
