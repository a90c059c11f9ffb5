// Hubs and authorities, or HITS (Kleinberg, 1999). A vertex's authority is in proportion to the sum of its sources' hub
// scores, and its hub score to the sum of its targets' authorities, each times the edge's weight. Each kind sums to 1.
//
// So the hub scores are the leading eigenvector of a step forward and then backward, whose matrix is symmetric. In an
// undirected graph the two kinds are the same, and one step will do.
#pragma once

#include "alhena/algorithms/leading_eigenvector.hpp"

namespace alhena {

inline constexpr Layouts kHubsLayouts{.sweep = true, .backward = true};

struct HubsAndAuthorities {
  VertexValues<double> hub;
  VertexValues<double> authority;
};

// Throws JobError for negative weights, and if the scores do not settle.
template <class Engine>
HubsAndAuthorities hubs_and_authorities(Engine& engine, const Convergence& until = {}) {
  detail::check_product(engine, until, "HITS");
  if (engine.all_vertices().empty()) return {};
  const bool is_directed = engine.graph().is_directed();
  const auto step = [&](View<const double> from, View<double> to, Direction direction) {
    const detail::MultiplyByEdges rule{from, to, detail::weight_factor(engine)};
    return engine.process_edges(rule, engine.all_vertices(), direction);
  };
  const auto multiply = [&](View<const double> from, View<double> to) {
    const detail::Norms forward = step(from, to, Direction::forward);
    return is_directed ? step(to, to, Direction::backward) : forward;
  };
  auto hub = detail::leading_eigenvector(engine, multiply, until);
  detail::scale_to_one(engine, hub.view(), detail::UnitOf::sum);

  // One more step each way leaves exactly 0 where a vertex has no edge in, or none out.
  auto authority = engine.vertex_array(0.0);
  if (step(hub.view(), authority.view(), Direction::forward).sum == 0)
    return {engine.to_host(hub), engine.to_host(hub)};
  detail::scale_to_one(engine, authority.view(), detail::UnitOf::sum);
  if (!is_directed) return {engine.to_host(authority), engine.to_host(authority)};
  step(authority.view(), hub.view(), Direction::backward);
  detail::scale_to_one(engine, hub.view(), detail::UnitOf::sum);
  return {engine.move_to_host(std::move(hub)), engine.move_to_host(std::move(authority))};
}

}  // namespace alhena
