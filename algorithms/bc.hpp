// Betweenness (Brandes, 2001). A vertex's dependency for one source is the sum, over all targets, of the share of the
// shortest paths that pass through it. Paths are measured in hops, and parallel edges make different paths.
//
// A search forward counts the paths to each vertex. Going back over its levels, a vertex v then takes from each
// successor w the dependency paths(v) / paths(w) × (1 + dependency(w)).
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <random>
#include <vector>

#include "alhena/algorithms/path_counts.hpp"

namespace alhena {

inline constexpr Layouts kBetweennessLayouts{.pull = true, .push = true, .backward = true};

// The same on every rank. By default every vertex is a source, and an undirected graph's sums are halved.
struct BetweennessOptions {
  std::vector<VertexId> sources;         // the plain sum of just these sources' dependencies
  std::optional<std::uint64_t> samples;  // or an estimate of the default from this many random ones
  std::uint64_t seed = 1;
};

namespace detail {

template <class Number>
struct TakeDependency {
  using Message = Number;
  using Combine = Sum;

  View<const Number> paths;
  View<double> dependency;

  ALHENA_HD Number signal(Vertex successor) const { return (1 + dependency[successor]) / paths[successor]; }
  ALHENA_HD void slot(Vertex target, Number shares) const { dependency[target] = paths[target] * shares; }
};

// Moves a vertex's dependency into its score, which readies it for the next source.
struct AddToScore {
  View<double> dependency;
  View<double> score;
  double scale;

  ALHENA_HD void operator()(Vertex vertex) const {
    score[vertex] += scale * dependency[vertex];
    dependency[vertex] = 0;
  }
};

// `count` distinct ids, or all if there are no more, by Floyd's method. The same on every platform.
inline std::vector<VertexId> sample_vertices(VertexId vertices, std::uint64_t count, std::uint64_t seed) {
  std::mt19937_64 random(seed);
  std::vector<bool> is_taken(vertices);
  std::vector<VertexId> ids;
  for (VertexId last = vertices - std::min(count, vertices); last < vertices; ++last) {
    const VertexId id = random() % (last + 1);
    ids.push_back(is_taken[id] ? last : id);
    is_taken[ids.back()] = true;
  }
  return ids;
}

}  // namespace detail

template <class Engine>
VertexValues<double> betweenness(Engine& engine, const BetweennessOptions& options = {}) {
  const VertexId n = engine.graph().vertices();
  std::vector<VertexId> sources = options.sources;
  double scale = 1;
  if (sources.empty()) {
    sources = detail::sample_vertices(n, options.samples.value_or(n), options.seed);
    scale = static_cast<double>(n) / static_cast<double>(sources.size()) / (engine.graph().is_directed() ? 1 : 2);
  }
  auto score = engine.vertex_array(0.0);
  Levels levels(engine);
  auto paths = engine.vertex_array(1.0);
  auto dependency = engine.vertex_array(0.0);
  for (Loop loop(engine, score); loop.rounds() < sources.size();) {
    detail::count_paths(engine, sources[loop.rounds()], levels, paths, [&]<class Number>(View<Number> counts) {
      levels.retreat(detail::TakeDependency<Number>{counts, dependency.view()}, 1);  // the source takes none
    });
    levels.finish(detail::AddToScore{dependency.view(), score.view(), scale});
    loop.end_round(Round{.done = static_cast<double>(loop.rounds() + 1) / static_cast<double>(sources.size())});
  }
  return engine.move_to_host(std::move(score));
}

}  // namespace alhena
