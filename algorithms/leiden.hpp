// Communities by the Leiden method (Traag, Waltman and van Eck, 2019), with weights, and ignoring direction. They
// maximise modularity: the share of the weight that lies within communities, less the resolution times the share that
// the degrees would put there by chance. The constant Potts model (CPM) takes off the resolution for each pair instead.
//
// Vertices move to the communities that gain most. Each community is then cut into connected parts, which become the
// vertices of a smaller graph, and move in their turn. When no part grows, each vertex of the last graph is a
// community, and so is connected. That is one iteration, and the next starts from its result. The first starts from
// the communities of Louvain's method (Blondel et al., 2008), which is the same without the cutting.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "alhena/algorithms/leiden_level.hpp"
#include "alhena/core/engine/contraction.hpp"

namespace alhena {

inline constexpr Layouts kLeidenLayouts{.pull = true, .push = true, .backward = true};

enum class Objective { modularity, cpm };

struct LeidenOptions {
  Objective objective = Objective::modularity;
  double resolution = 1;  // more gives smaller communities
  std::uint64_t seed = 1;
  std::optional<std::uint64_t> iterations;  // by default, for as long as they pay

  const char* problem() const {
    if (!(resolution >= 0 && std::isfinite(resolution))) return "the resolution must be 0 or more";
    return iterations == 0 ? "there must be an iteration" : nullptr;
  }
};

struct LeidenResult {
  VertexValues<VertexId> communities;  // the smallest id in each vertex's own
  double modularity = 0;               // at the resolution, or after CPM at 1
};

namespace detail {

struct Grouping {
  VertexValues<VertexId> names;
  Worth worth;
  Method method;
};

struct OfferId {
  using Message = VertexId;
  using Combine = Min;
  IdView id;
  View<const VertexId> name;
  View<VertexId> smallest;

  ALHENA_HD Letter<Message> letter(Vertex member) const { return {name[member], id[member]}; }
  ALHENA_HD void slot(Vertex named, VertexId least) const { smallest[named] = least; }
};

// The same groups, each named by its smallest member.
template <class Engine>
VertexValues<VertexId> named_by_smallest(Engine& engine, const VertexValues<VertexId>& groups) {
  auto name = engine.from_host(groups);
  auto smallest = engine.id_array();
  send(engine, OfferId{engine.ids(), name.view(), smallest.view()}, engine.all_vertices());
  fetch(engine, name.view(), smallest.view(), ValueOf<VertexId>{name.view()}, engine.all_vertices());
  return engine.move_to_host(std::move(name));
}

template <class T>
VertexValues<T> copy_of(const VertexValues<T>& original) {
  return {original.ids, HostArray<T>(std::span<const T>(original.values))};
}

template <class Engine>
Grouping iterate(Engine& finest, LeidenRun& run, Method method, Level level) {
  const Communicator& ranks = finest.communicator();
  const ContractOptions contracting{.directed = false, .labels = false, .weight_unit = 1 / run.prices.units_per_weight};
  const LoadOptions loading{.layouts = Layouts{.push = true}};  // nvcc 12.2 needs the types named
  std::vector<VertexValues<VertexId>> maps;
  std::optional<Engine> coarser;
  Engine* engine = &finest;
  while (const auto parts = move_and_refine(*engine, run, method, level)) {
    Contraction next = contract(engine->graph(), *parts, contracting, loading);
    level.mass = look_up(ranks, level.mass, next.origin);
    if (method == Method::leiden) {
      const auto member = look_up(ranks, named_by_smallest(*engine, level.community), next.origin);
      level.community = look_up(ranks, next.vertex_of, member);
    }
    maps.push_back(std::move(next.vertex_of));
    engine = &coarser.emplace(next.graph, finest.spare_options());
    if (method == Method::louvain) level.community = engine->move_to_host(engine->id_array());
  }
  const auto strength = weigh_vertices(*engine, run.prices);
  const auto mass = engine->from_host(level.mass);
  const Worth worth =
      engine->process_vertices(Appraise{run.prices, strength.view(), mass.view()}, engine->all_vertices());
  auto names = engine->move_to_host(engine->id_array());
  for (; !maps.empty(); maps.pop_back()) names = look_up(ranks, names, maps.back());
  return {std::move(names), worth, method};
}

// Iterates until the rest would add at most `tolerance` of the quality, if gains went on shrinking as they last did.
template <class Engine>
void improve(Engine& engine, LeidenRun& run, const VertexValues<std::int64_t>& mass, double tolerance,
             std::uint64_t most, Grouping& best) {
  constexpr double kLeastRatio = 0.3;  // the first gain is so large that the next says little of the rest
  constexpr double kGreatestRatio = 0.8;
  double last_gain = 0;
  for (std::uint64_t i = 0; i < most; ++i) {
    Grouping next = iterate(engine, run, Method::leiden, {copy_of(mass), copy_of(best.names)});
    const auto gain = static_cast<double>(next.worth.quality - best.worth.quality);
    if (gain > 0 || best.method == Method::louvain) best = std::move(next);
    const double ratio = last_gain > 0 ? std::clamp(gain / last_gain, kLeastRatio, kGreatestRatio) : 0.5;
    if (gain * ratio / (1 - ratio) <= tolerance * std::abs(static_cast<double>(best.worth.quality))) return;
    last_gain = gain;
  }
}

}  // namespace detail

// Throws JobError for a negative weight, or options with a problem.
template <class Engine>
LeidenResult leiden(Engine& engine, const LeidenOptions& options = {}) {
  if (const char* problem = options.problem()) throw JobError(problem, ErrorKind::argument);
  const bool is_modularity = options.objective == Objective::modularity;
  detail::Prices prices{detail::units_per_weight(engine.graph())};
  const auto strength = detail::weigh_vertices(engine, prices);
  const detail::MassOf mass_of{strength.view(), is_modularity};
  const auto all_mass = static_cast<double>(engine.process_vertices(mass_of, engine.all_vertices()));
  prices.price = std::min(options.resolution * (is_modularity ? 1 / std::max(all_mass, 1.0) : prices.units_per_weight),
                          detail::Prices::kGreatestCost);
  const auto mass = engine.values_of(mass_of);

  // A small graph can afford more care: the best of a few tries, which is then improved down to smaller gains.
  constexpr double kLargeEdges = 1e6;
  constexpr double kTolerance = 0.005;
  constexpr std::uint64_t kMostIterations = 100;
  const double size = std::min(static_cast<double>(engine.graph().edges()) / kLargeEdges, 1.0);
  const int tries = options.iterations ? 1 : static_cast<int>(1 / std::max(size, 0.25));
  std::uint64_t rounds = 0;
  detail::LeidenRun run{prices, std::mt19937_64(options.seed), 0.04 * size * size,
                        [&](VertexId moved) { engine.end_round(Round{.number = ++rounds, .active = moved}); }};
  std::optional<detail::Grouping> best;
  for (int i = 0; i < tries; ++i) {
    detail::Level alone{detail::copy_of(mass), engine.move_to_host(engine.id_array())};
    auto found = detail::iterate(engine, run, detail::Method::louvain, std::move(alone));
    detail::improve(engine, run, mass, options.iterations ? -INFINITY : kTolerance,
                    options.iterations.value_or(kMostIterations), found);
    if (!best || found.worth.quality > best->worth.quality) best = std::move(found);
  }
  if (!options.iterations && size < 1) detail::improve(engine, run, mass, kTolerance * size, kMostIterations, *best);
  return {detail::named_by_smallest(engine, best->names),
          best->worth.modularity(is_modularity ? options.resolution : 1)};
}

}  // namespace alhena
