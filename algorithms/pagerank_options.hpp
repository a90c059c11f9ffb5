// What PageRank may be asked for, and the requests and weights that it refuses because it could not get them right.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>

#include "alhena/core/engine/engine.hpp"

namespace alhena {

struct PageRankOptions {
  double damping = 0.85;
  double tolerance = 1e-6;                  // stop once a round changes the ranks by less than this in all
  std::optional<std::uint64_t> iterations;  // or after exactly this many rounds
  // This rank's vertices' shares of the teleport, in any unit. If null, all have the same.
  const VertexValues<double>* personalization = nullptr;
  bool sinks_teleport = true;  // if not, their rank is lost, as in Gemini, and the ranks sum to less than 1

  // What is wrong with these, or null.
  const char* problem() const {
    if (!(damping >= 0 && damping <= 1)) return "the damping must be from 0 to 1";
    if (!iterations && damping == 1) return "a damping of 1 may never converge: set the iterations";
    return iterations || tolerance > 0 ? nullptr : "the tolerance must be above 0";
  }
};

namespace detail {

// True where dividing a rank by the out-weight would overflow or vanish.
struct HasExtremeWeight {
  OutWeightView out_weight;
  double limit;
  ALHENA_HD bool operator()(Vertex v) const {
    return out_weight[v] > limit || (out_weight[v] > 0 && out_weight[v] < 1 / limit);
  }
};

template <class Real, class Engine>
void check_pagerank(Engine& engine, const PageRankOptions& options) {
  if (const char* problem = options.problem()) throw JobError(problem, ErrorKind::argument);
  // Ranks may stop changing by luck of rounding, but they would not be that close to the answer.
  constexpr bool kIsSingle = sizeof(Real) < sizeof(double);
  if (!options.iterations && options.tolerance < (kIsSingle ? 1e-9 : 1e-17)) {
    throw JobError(kIsSingle ? "a tolerance below 1e-9 is out of reach in single precision: raise it, or use double"
                             : "a tolerance below 1e-17 is out of reach in double precision: raise it",
                   ErrorKind::argument);
  }
  if (!engine.graph().has_edge_data()) return;
  if (engine.graph().weights().least < 0)
    throw JobError("PageRank cannot use negative weights: remove them, or give --unweighted", ErrorKind::input);
  if (engine.process_vertices(HasExtremeWeight{engine.out_weights(), kIsSingle ? 1e24 : 1e290}, engine.all_vertices()) >
      0) {
    throw JobError(kIsSingle ? "some weights are too large or small for single precision: rescale them, or use double"
                             : "some weights are too large or small for double precision: rescale them",
                   ErrorKind::input);
  }
}

inline double total_preference(const Communicator& communicator, const VertexValues<double>& shares) {
  double total = 0;
  for (const double share : shares.values) total += share >= 0 ? share : NAN;
  total = communicator.sum(total);
  if (!std::isnormal(total))
    throw JobError("personalization weights must be 0 or more, and some must be above 0", ErrorKind::argument);
  return total;
}

// The change falls by about the same factor in each round, from 2 at most.
inline double fraction_done(const PageRankOptions& options, double rounds, double change) {
  if (options.iterations) return rounds / static_cast<double>(*options.iterations);
  return change < options.tolerance ? 1 : std::min(0.999, std::log(change / 2) / std::log(options.tolerance / 2));
}

}  // namespace detail
}  // namespace alhena
