// Eigenvector centrality (Bonacich, 1972): a vertex's score is in proportion to the sum of its sources' scores, each
// times its edge's weight. The scores are the adjacency matrix's eigenvector for its greatest eigenvalue, of length 1.
//
// An undirected graph's matrix is symmetric, which allows a fast method. A directed graph's is multiplied again and
// again. Each round keeps a part of the last scores, or else they would go round a cycle for ever.
#pragma once

#include <cmath>

#include "alhena/algorithms/leading_eigenvector.hpp"

namespace alhena {

inline constexpr Layouts kEigenvectorLayouts{.sweep = true};

struct EigenvectorCentrality {
  VertexValues<double> score;
  double eigenvalue = 0;  // next to 0 if the graph has no cycle, and then only the ends of its longest paths score
};

namespace detail {

// Returns how far the product is from the score, when each sums to 1.
struct MoveToProduct {
  static constexpr double kMoved = 0.8;

  View<double> score;
  View<const double> product;
  double total;

  ALHENA_HD double operator()(Vertex vertex) const {
    const double gap = product[vertex] / total - score[vertex];
    score[vertex] += kMoved * gap;
    return std::abs(gap);
  }
};

template <class Engine, class Multiply>
auto multiply_until_settled(Engine& engine, const Multiply& multiply, const Convergence& until) {
  const auto all = engine.all_vertices();
  auto score = engine.vertex_array(1 / static_cast<double>(all.size()));
  auto product = engine.vertex_array(0.0);
  double change = INFINITY;
  for (Loop loop(engine, score, change); goes_on(until, loop.rounds(), change);) {
    const double total = multiply(score.view(), product.view()).sum;
    change = total > 0 ? engine.process_vertices(MoveToProduct{score.view(), product.view(), total}, all) : 0;
    loop.end_round(product_round(until, loop.rounds(), change));
  }
  return score;
}

}  // namespace detail

// Throws JobError for negative weights, and if the scores do not settle.
template <class Engine>
EigenvectorCentrality eigenvector_centrality(Engine& engine, const Convergence& until = {}) {
  detail::check_product(engine, until, "eigenvector centrality");
  if (engine.all_vertices().empty()) return {};
  const double factor = detail::weight_factor(engine);
  const auto multiply = [&](View<const double> from, View<double> to) {
    return engine.process_edges(detail::MultiplyByEdges{from, to, factor}, engine.all_vertices());
  };
  auto score = engine.graph().is_directed() ? detail::multiply_until_settled(engine, multiply, until)
                                            : detail::leading_eigenvector(engine, multiply, until);
  detail::scale_to_one(engine, score.view(), detail::UnitOf::length);
  return {engine.to_host(score), std::sqrt(multiply(score.view(), score.view()).squares) / factor};
}

}  // namespace alhena
