// When PageRank's rounds may be hastened, and by how much: Chebyshev's semi-iterative method (Golub and Varga, 1961).
//
// On a mesh or a road map the error falls by little more than the damping in each round: 0.85, where this gives 0.56.
// It is sure to work only if the walk's eigenvalues are real, as they are where edges go both ways. So it waits for a
// run to prove slow, asks that each vertex have as many edges in as out, and ends for good if it does not pay.
#pragma once

#include <cmath>
#include <cstdint>

#include "alhena/algorithms/pagerank_options.hpp"

namespace alhena::detail {

struct IsUnbalanced {
  View<const std::uint32_t> out_degree, in_degree;
  ALHENA_HD bool operator()(Vertex vertex) const { return out_degree[vertex] != in_degree[vertex]; }
};

class Momentum {
 public:
  explicit Momentum(const PageRankOptions& options)
      : damping_(options.damping),
        tolerance_(options.tolerance),
        has_ended_(options.iterations || !options.sinks_teleport) {}

  // Those that were hastened.
  double rounds() const { return rounds_; }

  // Given the last round's change, how far the next goes: 1 is as far as a plain round, and 0 asks for one. Collective.
  template <class Engine>
  double next_stride(Engine& engine, double change) {
    const double ratio = change / last_change_;
    last_change_ = change;
    if (has_ended_ || (rounds_ == 0 && !is_slow(ratio, change))) return 0;
    if (rounds_ == 0) {
      const IsUnbalanced is_unbalanced{engine.out_degrees(), engine.in_degrees()};
      has_ended_ = engine.process_vertices(is_unbalanced, engine.all_vertices()) > 0;
      promised_ = 2 * change;
    } else {
      promised_ *= damping_;
      has_ended_ = change > promised_ || change * ratio <= 0.8 * tolerance_ || change <= tolerance_;
    }
    if (has_ended_) return 0;
    ++rounds_;
    return stride_ = rounds_ == 1 ? 1 : 1 / (1 - damping_ * damping_ * (rounds_ == 2 ? 2 : stride_) / 4);
  }

 private:
  // Plain rounds do worse than hastened ones would, and several are still needed.
  bool is_slow(double ratio, double change) const {
    const double hastened_ratio = damping_ / (1 + std::sqrt(1 - damping_ * damping_));
    return ratio > 1.1 * hastened_ratio && change * std::pow(ratio, 8) > tolerance_;
  }

  double damping_;
  double tolerance_;
  bool has_ended_;
  double rounds_ = 0;
  double stride_ = 1;
  double last_change_ = INFINITY;
  double promised_ = 0;  // plain rounds are sure to bring the change below half of this
};

}  // namespace alhena::detail
