// How alike each vertex is to a source, by the neighbours that they share (Liben-Nowell and Kleinberg, 2007). With s
// shared neighbours, and degrees a and b, the measures are
//
//   Jaccard      s / (a + b - s)
//   cosine       s / sqrt(a b)
//   overlap      s / min(a, b)
//   Adamic-Adar  the sum of 1 / ln(degree) over the shared neighbours, so that a rare one counts for more
//
// One step from the source's neighbours reaches every vertex that shares any, so the cost follows the edges within two
// hops. Of several sources, the most alike counts. A source is not compared with itself.
#pragma once

#include <cmath>
#include <cstdint>
#include <vector>

#include "alhena/core/engine/shared_neighbours.hpp"

namespace alhena {

inline constexpr Layouts kSimilarityLayouts{.push = true};

enum class SimilarityMeasure { jaccard, cosine, overlap, adamic_adar };

namespace detail {

struct CompareWithSource {
  using Message = double;
  using Combine = Sum;

  SimilarityMeasure measure;
  VertexId source;
  double source_degree;
  IdView id;
  View<const std::uint32_t> degree;
  View<double> likeness;

  // A neighbour of degree 1 leads only back to the source.
  ALHENA_HD double signal(Vertex neighbour) const {
    if (degree[neighbour] == 1) return 0;
    return measure == SimilarityMeasure::adamic_adar ? 1 / std::log(static_cast<double>(degree[neighbour])) : 1;
  }
  ALHENA_HD void slot(Vertex target, double shared) const {
    if (id[target] != source) likeness[target] = Max{}(likeness[target], shared / divisor(shared, degree[target]));
  }
  ALHENA_HD double divisor(double shared, double own_degree) const {
    if (measure == SimilarityMeasure::jaccard) return source_degree + own_degree - shared;
    if (measure == SimilarityMeasure::cosine) return std::sqrt(source_degree * own_degree);
    return measure == SimilarityMeasure::overlap ? Min{}(source_degree, own_degree) : 1;
  }
};

}  // namespace detail

// A vertex that shares no neighbour gets 0. The graph was read as undirected, and simplified; otherwise this throws
// JobError.
template <class Engine>
VertexValues<double> similarity(Engine& engine, const std::vector<VertexId>& sources,
                                SimilarityMeasure measure = SimilarityMeasure::jaccard) {
  if (engine.graph().is_directed() || !engine.graph().is_simplified()) {
    throw JobError("similarity needs a graph read with ReadOptions::directed false and ReadOptions::simplify true",
                   ErrorKind::argument);
  }
  auto likeness = engine.vertex_array(0.0);
  std::uint64_t compared = 0;
  for (const VertexId source : sources) {
    const auto neighbours = neighbours_of(engine, source);
    const auto degree = static_cast<double>(neighbours.size());
    engine.process_edges(
        detail::CompareWithSource{measure, source, degree, engine.ids(), engine.out_degrees(), likeness.view()},
        neighbours);
    ++compared;
    engine.end_round(
        Round{.number = compared, .done = static_cast<double>(compared) / static_cast<double>(sources.size())});
  }
  return engine.move_to_host(std::move(likeness));
}

}  // namespace alhena
