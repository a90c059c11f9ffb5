// Betweenness (Brandes, 2001). A vertex's dependency for one source is the sum, over all targets, of the share of the
// shortest paths that pass through it. Paths are measured in hops, and parallel edges make different paths.
//
// A search forward counts the paths to each vertex. Going back over its levels, a vertex v then takes from each
// successor w the dependency paths(v) / paths(w) × (1 + dependency(w)). Sources go in batches where that
// pays (bc_batches.hpp), and else one at a time.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "alhena/algorithms/bc_batches.hpp"
#include "alhena/algorithms/path_counts.hpp"
#include "alhena/algorithms/source_sample.hpp"

namespace alhena {

inline constexpr Layouts kBetweennessLayouts{.pull = true, .push = true, .backward = true};

// The same on every rank. By default every vertex is a source, and an undirected graph's sums are halved.
struct BetweennessOptions {
  std::vector<VertexId> sources;         // the plain sum of just these sources' dependencies
  std::optional<std::uint64_t> samples;  // or an estimate of the default from this many random ones
  std::uint64_t seed = 1;
};

namespace detail {

// A vertex sends (1 + dependency) / paths. Once its slot has run it keeps that, negated, in place of its paths.
ALHENA_HD inline double share_from(double kept) { return Max{}(-kept, 1 / kept); }  // a branch would be mispredicted
ALHENA_HD inline WideNumber share_from(WideNumber kept) { return kept.is_negative() ? -kept : 1 / kept; }

template <class Number>
struct TakeDependency {
  using Message = Number;
  using Combine = Sum;

  View<Number> paths;
  View<double> score;
  double scale;

  ALHENA_HD Number signal(Vertex successor) const { return share_from(paths[successor]); }
  void prefetch_slot(Vertex target) const {
    paths.prefetch(target);
    score.prefetch(target);
  }
  ALHENA_HD void slot(Vertex target, Number shares) const {
    const double dependency = paths[target] * shares;
    score[target] += scale * dependency;
    paths[target] = -((1 + dependency) / paths[target]);
  }
};

// Adds the dependencies of the loop's next `count` sources.
template <class Engine, class Rounds>
void add_dependencies_singly(Engine& engine, std::span<const VertexId> sources, Rounds& loop, std::size_t count,
                             View<double> score, double scale) {
  Levels levels(engine);
  auto paths = engine.vertex_array(1.0);
  for (const VertexId source : next_sources(sources, loop, count)) {
    count_paths(engine, source, levels, paths, [&]<class Number>(View<Number> counts) {
      levels.retreat(TakeDependency<Number>{counts, score, scale}, 1);  // the source takes none
    });
    end_sources(sources, loop, 1);
    if (loop.rounds() < sources.size()) levels.finish();
  }
}

// After a batch that would not pay, some sources go singly: twice as many each time that the next would not either.
template <class Engine>
VertexValues<double> sum_dependencies(Engine& engine, std::span<const VertexId> sources, double scale) {
  constexpr std::size_t kFirstPause = 64;
  auto score = engine.vertex_array(0.0);
  Loop loop(engine, score);
  for (std::size_t pause = kFirstPause; loop.rounds() < sources.size(); pause *= 2) {
    const std::uint64_t before = loop.rounds();
    add_dependencies_in_batches(engine, sources, loop, score.view(), scale);
    if (loop.rounds() > before) pause = kFirstPause;
    if (loop.rounds() < sources.size()) add_dependencies_singly(engine, sources, loop, pause, score.view(), scale);
  }
  return engine.move_to_host(std::move(score));
}

}  // namespace detail

template <class Engine>
VertexValues<double> betweenness(Engine& engine, const BetweennessOptions& options = {}) {
  if (!options.sources.empty()) return detail::sum_dependencies(engine, options.sources, 1);

  const VertexId n = engine.graph().vertices();
  const detail::SourceSample sample(n, options.samples.value_or(n), options.seed);
  const double ways = engine.graph().is_directed() ? 1 : 2;
  const double for_each_source = static_cast<double>(n) / static_cast<double>(sample.drawn.size());
  VertexValues<double> score = detail::sum_dependencies(engine, sample.drawn, for_each_source / ways);
  if (sample.drawn.size() == n) return score;

  // The sums are scaled as checkpoints hold them, as if a source stood for n / K vertices. But only n - 1 can lead
  // through a vertex, and the sources besides itself stand for those.
  const auto others = static_cast<double>(n - 1);
  const double most = others * (others - 1) / ways;  // which rounding might pass
  for (VertexId id = score.ids.begin; id < score.ids.end; ++id) {
    if (score[id] > 0) score[id] = std::min(score[id] / for_each_source * others / sample.besides(id), most);
  }
  return score;
}

}  // namespace alhena
