// The number of shortest paths, in hops, from a source to each vertex: the forward half of Brandes's method. A vertex's
// count is the sum of those of its predecessors, one level nearer to the source.
#pragma once

#include <cstdint>

#include "alhena/algorithms/bfs.hpp"
#include "alhena/core/engine/levels.hpp"
#include "alhena/core/engine/wide_number.hpp"

namespace alhena {
namespace detail {

template <class Number>
struct CountPaths {
  using Message = Number;
  using Combine = Sum;

  View<Number> paths;

  ALHENA_HD Number signal(Vertex predecessor) const { return paths[predecessor]; }
  void prefetch_slot(Vertex target) const { paths.prefetch(target); }
  ALHENA_HD void slot(Vertex target, Number count) const { paths[target] = count; }
};

struct WidenCount {
  View<WideNumber> to;
  View<const double> from;
  ALHENA_HD void operator()(Vertex vertex) const { to[vertex] = WideNumber::from(from[vertex]); }
};

// Searches from the source, and calls `use` with a view of the counts of the vertices that it reached. They are the
// doubles of `paths` unless one comes near to overflow, and else WideNumbers.
template <class Engine, class Counts, class Use>
void count_paths(Engine& engine, VertexId source, Levels<Engine>& levels, Counts& paths, const Use& use) {
  constexpr double kMostPaths = 1e220;
  constexpr std::uint32_t kLevelsBetweenChecks = 8;  // a level multiplies a count by less than 2^32
  levels.start(source);
  engine.fill(paths, 1, levels.last());
  while (levels.advance(CountPaths<double>{paths.view()})) {
    if (levels.depth() % kLevelsBetweenChecks != 0) continue;
    if (engine.process_vertices(ValueOf<double>{paths.view()}, levels.last(), Max{}) <= kMostPaths) continue;
    auto wide = engine.vertex_array(WideNumber{});
    engine.process_vertices(WidenCount{wide.view(), paths.view()}, engine.all_vertices());
    while (levels.advance(CountPaths<WideNumber>{wide.view()})) {
    }
    return use(wide.view());
  }
  use(paths.view());
}

}  // namespace detail

// 0 for a vertex that is not reached, and infinity for a count beyond a double. Needs kBfsLayouts.
template <class Engine>
VertexValues<double> path_counts(Engine& engine, VertexId source) {
  auto paths = engine.vertex_array(0.0);
  engine.fill(paths, 1, engine.only(source));
  search_levels(engine, source, detail::CountPaths<double>{paths.view()});
  return engine.move_to_host(std::move(paths));
}

}  // namespace alhena
