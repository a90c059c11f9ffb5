// Katz centrality (Katz, 1953): the number of walks that end at a vertex, where one of k edges counts for alpha^k times
// its edges' weights, and all are multiplied by beta. So score = alpha * (the sources' scores, by weight) + beta.
//
// Round k adds the walks of k edges. If no vertex has over t of those, no score lacks more than the part t of itself,
// and the matrix's greatest eigenvalue is at most t^(1/k) / alpha. The sum converges only if alpha is below the inverse
// of that eigenvalue, so when it grows without end, the same bound gives an alpha that is sure to work.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <iomanip>
#include <sstream>

#include "alhena/algorithms/matrix_product.hpp"

namespace alhena {

inline constexpr Layouts kKatzLayouts{.sweep = true};

struct KatzOptions {
  double alpha = 0.1;
  double beta = 1;
  bool normalized = true;  // scale the scores to length 1, which leaves no trace of beta
  Convergence until;

  // What is wrong with these, or null.
  const char* problem() const {
    if (!(alpha >= 0)) return "alpha must be 0 or more";
    return beta > 0 ? until.problem() : "beta must be above 0";
  }
};

namespace detail {

struct AddWalks {
  View<double> score;
  View<const double> walks;
  ALHENA_HD void operator()(Vertex vertex) const { score[vertex] += walks[vertex]; }
};

// Watches the walks of each length, to tell whether their sum has an end.
struct WalkGrowth {
  double greatest = INFINITY;  // at any vertex, in the last round
  double safe_alpha = 0;       // any below this converges
  double earlier_squares = 0;  // at the last power of two

  // In an undirected graph, walks that once stop shrinking never shrink again. In a directed one they may grow for as
  // long as a path goes on, and then end.
  bool diverges(const Norms& walks, std::uint64_t length, double alpha, bool is_directed) {
    greatest = walks.greatest;
    safe_alpha = Max{}(safe_alpha, alpha / std::pow(greatest, 1 / static_cast<double>(length)));
    if (!(greatest < 1e100)) return true;
    if (!std::has_single_bit(length)) return false;
    constexpr double kClearlyLess = 1 - 1e-9;  // than rounding could make it
    const bool has_shrunk = greatest < kClearlyLess || walks.squares < kClearlyLess * earlier_squares;
    earlier_squares = walks.squares;
    return !has_shrunk && length >= (is_directed ? 1024 : 32);
  }
};

[[noreturn]] inline void refuse_alpha(double alpha, double safe_alpha) {
  std::ostringstream message;
  message << "with an alpha of " << alpha << " the scores grow without end: it must be below 1 over the graph's "
          << "greatest eigenvalue. Try --alpha " << std::setprecision(2) << 0.9 * safe_alpha;
  throw JobError(message.str(), ErrorKind::argument);
}

}  // namespace detail

// Throws JobError for negative weights, and for an alpha at which the sum does not converge.
template <class Engine>
VertexValues<double> katz_centrality(Engine& engine, const KatzOptions& options = {}) {
  if (const char* problem = options.problem()) throw JobError(problem, ErrorKind::argument);
  detail::check_product(engine, options.until, "Katz centrality");
  const auto all = engine.all_vertices();
  auto score = engine.vertex_array(1.0);
  auto walks = engine.vertex_array(1.0);
  detail::WalkGrowth growth;
  for (Loop loop(engine, score, walks, growth); detail::goes_on(options.until, loop.rounds(), growth.greatest);) {
    const detail::Norms norms =
        engine.process_edges(detail::MultiplyByEdges{walks.view(), walks.view(), options.alpha}, all);
    if (growth.diverges(norms, loop.rounds() + 1, options.alpha, engine.graph().is_directed())) {
      detail::refuse_alpha(options.alpha, growth.safe_alpha);
    }
    engine.process_vertices(detail::AddWalks{score.view(), walks.view()}, all);
    loop.end_round(detail::product_round(options.until, loop.rounds(), growth.greatest));
  }
  if (options.normalized) detail::scale_to_one(engine, score.view(), detail::UnitOf::length);
  if (!options.normalized) engine.process_vertices(detail::ScaleScore{score.view(), 1 / options.beta}, all);
  return engine.move_to_host(std::move(score));
}

}  // namespace alhena
