// Closeness: how few hops lead to a vertex from the others. If r of the other n - 1 reach it, over d hops in all, that
// is (r / d) × (r / (n - 1)), as Wasserman and Faust (1994) extended it to graphs in several pieces. Harmonic
// centrality (Marchiori and Latora, 2000) is the sum of 1 / hops instead.
//
// The searches run 64 at a time. An estimate takes a vertex's sampled sources for all the others (Eppstein and Wang,
// 2001), so it stays between 0 and 1, or between 0 and n - 1.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "alhena/algorithms/source_sample.hpp"
#include "alhena/core/engine/searches.hpp"

namespace alhena {

inline constexpr Layouts kClosenessLayouts{.pull = true, .push = true};

// The same on every rank.
struct ClosenessOptions {
  bool harmonic = false;
  std::optional<std::uint64_t> samples;  // estimate from this many random sources
  std::uint64_t seed = 1;
};

namespace detail {

struct CountArrivals {
  View<const std::uint64_t> arrivals;
  View<std::uint32_t> reaching;
  View<double> total;
  double each;  // the hops, or their reciprocal

  ALHENA_HD void operator()(Vertex vertex) const {
    const std::uint32_t sources = count_bits(arrivals[vertex]);
    reaching[vertex] += sources;
    total[vertex] += sources * each;
  }
};

}  // namespace detail

template <class Engine>
VertexValues<double> closeness(Engine& engine, const ClosenessOptions& options = {}) {
  const VertexId n = engine.graph().vertices();
  const detail::SourceSample sample(n, options.samples.value_or(n), options.seed);
  auto reaching = engine.vertex_array(std::uint32_t{0});
  auto total = engine.vertex_array(0.0);
  Searches searches(engine);
  for (Loop loop(engine, reaching, total); loop.rounds() < sample.drawn.size();) {
    const auto batch = detail::next_sources(sample.drawn, loop, kMostSearches);
    for (searches.start(batch); searches.advance();) {
      const double each = options.harmonic ? 1.0 / searches.depth() : searches.depth();
      engine.process_vertices(detail::CountArrivals{searches.arrivals(), reaching.view(), total.view(), each},
                              searches.last());
    }
    detail::end_sources(sample.drawn, loop, batch.size());
  }

  const VertexValues<std::uint32_t> reached_by = engine.move_to_host(std::move(reaching));
  VertexValues<double> result = engine.move_to_host(std::move(total));
  const auto others = static_cast<double>(n - 1);
  for (VertexId id = result.ids.begin; id < result.ids.end; ++id) {
    if (reached_by[id] == 0) continue;
    result[id] = options.harmonic ? std::min(result[id] * (others / sample.besides(id)), others)
                                  : reached_by[id] / result[id] * (reached_by[id] / sample.besides(id));
  }
  return result;
}

}  // namespace alhena
