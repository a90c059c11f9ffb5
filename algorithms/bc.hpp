// Betweenness (Brandes, 2001). A vertex's dependency for one source is the sum, over all targets, of the share of the
// shortest paths that pass through it. Paths are measured in hops, and parallel edges make different paths.
//
// A search forward counts the paths to each vertex a level at a time, and a pass backward over the levels hands each
// vertex its successors' dependencies. Counts are doubles until one grows too large, and WideNumbers from then on.
#pragma once

#include <cstdint>
#include <optional>
#include <random>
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
  void prefetch(Vertex target) const { depth.prefetch(target); }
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
  void prefetch(Vertex target) const { depth.prefetch(target); }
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

struct Widen {
  View<WideNumber> to;
  View<const double> from;
  ALHENA_HD void operator()(Vertex vertex) const { to[vertex] = WideNumber::from(from[vertex]); }
};

// The state of one source's search, kept from one source to the next.
template <class Engine>
class Dependencies {
 public:
  explicit Dependencies(Engine& engine) : engine_(engine) {}

  void add(VertexId source, double scale, View<double> score) {
    levels_.clear();
    levels_.push_back(engine_.only(source));
    engine_.fill(depth_, 0, levels_[0]);
    engine_.fill(paths_, 1, levels_[0]);
    if (count_paths(paths_.view())) {
      credit_levels(paths_.view());
    } else {
      auto wide = engine_.vertex_array(WideNumber{});
      engine_.process_vertices(Widen{wide.view(), paths_.view()}, engine_.all_vertices());
      count_paths(wide.view());
      credit_levels(wide.view());
    }
    // After a search that went far, it is quicker to visit all vertices in their order.
    const Settle settle{depth_.view(), dependency_.view(), score, scale};
    VertexId reached = 0;
    for (const auto& level : levels_) reached += level.size();
    if (reached > engine_.graph().vertices() / 8) return engine_.process_vertices(settle, engine_.all_vertices());
    for (const auto& level : levels_) engine_.process_vertices(settle, level);
  }

 private:
  static constexpr double kMostPaths = 1e220;
  static constexpr std::uint32_t kLevelsBetweenChecks = 8;  // a level multiplies a count by less than 2^32

  // Goes on from the last level. Returns false if it stopped before a count could overflow.
  template <class Number>
  bool count_paths(View<Number> paths) {
    for (auto level = static_cast<std::uint32_t>(levels_.size()); !levels_.back().empty(); ++level) {
      levels_.push_back(engine_.process_edges(CountPaths<Number>{depth_.view(), paths, level}, levels_.back()));
      if constexpr (std::is_same_v<Number, double>) {
        if (level % kLevelsBetweenChecks != 0) continue;
        if (engine_.process_vertices(ValueOf<double>{paths}, levels_.back(), Max{}) > kMostPaths) return false;
      }
    }
    return true;
  }

  template <class Number>
  void credit_levels(View<Number> paths) {
    for (auto level = static_cast<std::uint32_t>(levels_.size() - 2); level > 1; --level) {
      const CreditLevel<Number> credit{depth_.view(), paths, dependency_.view(), level - 1};
      engine_.process_edges(credit, levels_[level], Direction::backward);
    }
  }

  Engine& engine_;
  typename Engine::template Array<std::uint32_t> depth_ = engine_.vertex_array(kUnreached);
  typename Engine::template Array<double> paths_ = engine_.vertex_array(1.0);
  typename Engine::template Array<double> dependency_ = engine_.vertex_array(0.0);
  std::vector<typename Engine::Frontier> levels_;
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
  detail::Dependencies dependencies(engine);
  for (Loop loop(engine, score); loop.rounds() < sources.size();) {
    dependencies.add(sources[loop.rounds()], scale, score.view());
    loop.end_round({.done = static_cast<double>(loop.rounds() + 1) / static_cast<double>(sources.size())});
  }
  return engine.move_to_host(std::move(score));
}

}  // namespace alhena
