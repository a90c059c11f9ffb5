// Betweenness (Brandes, 2001). A vertex's dependency for one source is the sum, over all targets, of the share of the
// shortest paths that pass through it. Paths are measured in hops, and parallel edges make different paths.
//
// A search forward counts the paths to each vertex a level at a time, and a pass backward over the levels hands each
// vertex its successors' dependencies. Counts are doubles until one grows too large, and WideNumbers from then on.
#pragma once

#include <cstdint>
#include <optional>
#include <random>
#include <span>
#include <vector>

#include "alhena/algorithms/bfs.hpp"
#include "alhena/algorithms/wide_number.hpp"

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
struct CountPaths {
  using Message = Number;
  using Combine = Sum;

  View<std::uint32_t> depth;
  View<Number> paths;
  std::uint32_t level;

  ALHENA_HD Number signal(Vertex source) const { return paths[source]; }
  ALHENA_HD bool wants(Vertex target) const { return depth[target] == kUnreached; }
  ALHENA_HD bool slot(Vertex target, Number count) const {
    depth[target] = level;
    paths[target] = count;
    return true;
  }
};

template <class Number>
struct CreditLevel {
  using Message = Number;
  using Combine = Sum;

  View<const std::uint32_t> depth;
  View<const Number> paths;
  View<double> dependency;
  std::uint32_t level;

  ALHENA_HD Number signal(Vertex successor) const { return (1 + dependency[successor]) / paths[successor]; }
  ALHENA_HD bool wants(Vertex target) const { return depth[target] == level; }
  ALHENA_HD void slot(Vertex target, Number shares) const { dependency[target] = paths[target] * shares; }
};

// Adds a vertex's dependency to its score, and readies it for the next source.
struct Settle {
  View<std::uint32_t> depth;
  View<double> dependency;
  View<double> score;
  double scale;

  ALHENA_HD void operator()(Vertex vertex) const {
    score[vertex] += scale * dependency[vertex];
    dependency[vertex] = 0;
    depth[vertex] = kUnreached;
  }
};

// Adds the remaining sources' dependencies, one a round. Returns false at the first whose counts Number cannot hold.
template <class Number, class Engine>
bool add_dependencies(Engine& engine, auto& loop, std::span<const VertexId> sources, double scale, View<double> score) {
  constexpr double kMostPaths = 1e250;
  constexpr std::uint32_t kLevelsBetweenChecks = 4;  // a level multiplies a count by less than 2^32
  auto depth = engine.vertex_array(kUnreached);
  auto paths = engine.vertex_array(Number{1});
  auto dependency = engine.vertex_array(0.0);
  while (loop.rounds() < sources.size()) {
    std::vector<typename Engine::Frontier> levels;
    levels.push_back(engine.only(sources[loop.rounds()]));
    engine.fill(depth, 0, levels[0]);
    engine.fill(paths, Number{1}, levels[0]);
    for (std::uint32_t level = 1; !levels.back().empty(); ++level) {
      levels.push_back(engine.process_edges(CountPaths<Number>{depth.view(), paths.view(), level}, levels.back()));
      if constexpr (std::is_same_v<Number, double>) {
        const bool checks = level % kLevelsBetweenChecks == 0;
        if (checks && engine.process_vertices(ValueOf<double>{paths.view()}, levels.back(), Max{}) > kMostPaths)
          return false;
      }
    }
    for (auto level = static_cast<std::uint32_t>(levels.size() - 2); level > 1; --level) {
      engine.process_edges(CreditLevel<Number>{depth.view(), paths.view(), dependency.view(), level - 1}, levels[level],
                           Direction::backward);
    }
    for (const auto& level : levels)
      engine.process_vertices(Settle{depth.view(), dependency.view(), score, scale}, level);
    loop.end_round({.done = static_cast<double>(loop.rounds() + 1) / static_cast<double>(sources.size())});
  }
  return true;
}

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
  Loop loop(engine, score);
  if (!detail::add_dependencies<double>(engine, loop, sources, scale, score.view())) {
    detail::add_dependencies<detail::WideNumber>(engine, loop, sources, scale, score.view());
  }
  return engine.to_host(score);
}

}  // namespace alhena
