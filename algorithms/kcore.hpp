// Core numbers: a vertex's is the largest k for which it lies in a subgraph where every vertex has at least k
// neighbours.
//
// Peeling (Matula and Beck, 1983), a bucket at a time. With k the least remaining degree, the vertices of degree k
// leave and lower their neighbours' degrees, though never below k. So a vertex leaves with its core number for its
// degree.
#pragma once

#include <cstdint>

#include "alhena/core/engine/bucketed_frontier.hpp"

namespace alhena {

inline constexpr Layouts kCoreLayouts{.push = true};

namespace detail {

struct CopyDegree {
  View<std::uint32_t> to;
  View<const std::uint32_t> from;
  ALHENA_HD void operator()(Vertex vertex) const { to[vertex] = from[vertex]; }
};

struct Peel {
  using Message = std::uint32_t;
  using Combine = Sum;

  View<std::uint32_t> degree;
  std::uint32_t k;

  ALHENA_HD Message signal(Vertex) const { return 1; }
  ALHENA_HD bool wants(Vertex target) const { return degree[target] > k; }
  ALHENA_HD bool slot(Vertex target, Message lost) const {
    degree[target] = Max{}(k, degree[target] - lost);
    return degree[target] == k;
  }
};

struct PeelBucket {
  View<std::uint32_t> degree;
  ALHENA_HD Peel operator()(double k) const { return {degree, static_cast<std::uint32_t>(k)}; }
};

}  // namespace detail

// The graph was read as undirected, and simplified; otherwise this throws JobError.
template <class Engine>
VertexValues<std::uint32_t> core_numbers(Engine& engine) {
  if (engine.graph().is_directed() || !engine.graph().is_simplified()) {
    throw JobError("core numbers need a graph read with ReadOptions::directed false and ReadOptions::simplify true",
                   ErrorKind::argument);
  }
  auto degree = engine.vertex_array(std::uint32_t{0});
  engine.process_vertices(detail::CopyDegree{degree.view(), engine.out_degrees()}, engine.all_vertices());
  VertexId gone = 0;
  const auto report = [&](const Round& round, VertexId leaving) {
    gone += leaving;
    const double done = static_cast<double>(gone) / static_cast<double>(engine.graph().vertices());
    engine.end_round(Round{.number = round.number, .done = done, .active = leaving});
  };
  BucketedFrontier buckets(engine, ValueOf<std::uint32_t>{degree.view()}, 0);
  buckets.traverse(detail::PeelBucket{degree.view()}, engine.all_vertices(), report);
  return engine.move_to_host(std::move(degree));
}

}  // namespace alhena
