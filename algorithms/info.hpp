// What to know of a graph before analysing it, beyond what the Graph itself says. A parallel edge is one that repeats
// the ends of another, in the same direction if there is one: of three such edges, two count. Degrees are those of
// algorithms/degree.hpp, and an unlinked vertex has the degree 0.
#pragma once

#include <cstdint>

#include "alhena/algorithms/component_sizes.hpp"
#include "alhena/algorithms/degree.hpp"
#include "alhena/core/engine/local_graph.hpp"
#include "alhena/core/engine/triplets.hpp"

namespace alhena {

// An empty graph has 0 for everything.
struct GraphInfo {
  EdgeCount loops = 0;
  EdgeCount parallel_edges = 0;
  VertexId unlinked_vertices = 0;
  std::uint64_t least_degree = 0;
  double mean_degree = 0;
  std::uint64_t greatest_degree = 0;
  std::uint32_t greatest_in_degree = 0;
  std::uint32_t greatest_out_degree = 0;
  Weight total_weight = 0;
  ComponentSizes components;
};

namespace detail {

// An undirected edge is in the lists of both its ends, and a loop in one. So `halves` counts a repeated loop twice.
struct Oddities {
  EdgeCount loops = 0;
  EdgeCount halves = 0;
  VertexId unlinked = 0;
  ALHENA_HD Oddities operator+(const Oddities& other) const {
    return {loops + other.loops, halves + other.halves, unlinked + other.unlinked};
  }
};

struct FindOddities {
  NeighboursView sources;
  CountEnds<std::uint64_t> degree;
  bool is_directed;

  ALHENA_HD Oddities operator()(Vertex vertex) const {
    Oddities found{0, 0, degree(vertex) == 0 ? 1U : 0U};
    for (EdgeCount i = 0; i < sources.count(vertex); ++i) {
      const bool is_loop = sources.at(vertex, i) == vertex;
      found.loops += is_loop ? 1 : 0;
      if (i > 0 && sources.at(vertex, i) == sources.at(vertex, i - 1)) found.halves += is_directed || is_loop ? 2 : 1;
    }
    return found;
  }
};

struct WeighEachEdgeOnce {
  using End = VertexId;
  using Message = Weight;
  using Combine = Sum;

  IdView id;
  bool is_directed;

  ALHENA_HD VertexId end(Vertex vertex) const { return id[vertex]; }
  ALHENA_HD Weight edge(VertexId from, VertexId to, Weight weight) const {
    return is_directed || from <= to ? weight : 0;
  }
  ALHENA_HD Weight slot(Vertex, Weight sum) const { return sum; }
};

}  // namespace detail

template <class Engine>
GraphInfo graph_info(Engine& engine) {
  const auto all = engine.all_vertices();
  if (all.empty()) return {};
  const bool is_directed = engine.graph().is_directed();
  const detail::CountEnds<std::uint64_t> degree{engine.out_degrees(),
                                                is_directed ? engine.in_degrees() : View<const std::uint32_t>()};
  LocalGraph local(engine);
  const detail::Oddities odd = engine.communicator().sum(
      local.process_nodes(detail::FindOddities{local.sources(), degree, is_directed}, local.owned()));

  GraphInfo info{.loops = odd.loops, .parallel_edges = odd.halves / 2, .unlinked_vertices = odd.unlinked};
  info.least_degree = engine.process_vertices(degree, all, Min{});
  info.mean_degree = static_cast<double>(engine.process_vertices(degree, all)) / static_cast<double>(all.size());
  info.greatest_degree = engine.process_vertices(degree, all, Max{});
  info.greatest_in_degree = engine.process_vertices(ValueOf<std::uint32_t>{engine.in_degrees()}, all, Max{});
  info.greatest_out_degree = engine.process_vertices(ValueOf<std::uint32_t>{engine.out_degrees()}, all, Max{});
  info.total_weight = engine.graph().has_edge_data()
                          ? process_triplets(engine, detail::WeighEachEdgeOnce{engine.ids(), is_directed}, all)
                          : static_cast<Weight>(engine.graph().edges());
  const auto component = engine.from_host(connected_components(engine));
  info.components = component_sizes(engine, component.view());
  return info;
}

}  // namespace alhena
