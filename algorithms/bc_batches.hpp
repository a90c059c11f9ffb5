// Brandes's method (bc.hpp) for a batch of sources at once, as in Sarıyüce et al. (2015): a vertex has a number for
// each search, and an edge carries them all together. That pays where the searches reach a vertex at few different
// depths.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

#include "alhena/algorithms/source_sample.hpp"
#include "alhena/core/engine/batch_levels.hpp"

namespace alhena::detail {

// Fewer sources share too little, and 64 were slower than 32. Far beyond the cache a batch gains nothing, so a larger
// graph gets smaller batches, or none.
inline constexpr std::size_t kLeastBatch = 8;
inline constexpr std::size_t kMostBatch = 32;
inline constexpr std::size_t kMostBatchBytes = std::size_t{512} << 20;

struct StartPaths {
  VectorView<double> paths;
  ALHENA_HD void operator()(Vertex source, std::size_t search) const { paths[source][search] = 1; }
};

struct CountSearches {
  View<const std::uint64_t> arrivals;
  ALHENA_HD VertexId operator()(Vertex vertex) const { return count_bits(arrivals[vertex]); }
};

struct CountBatchPaths {
  using Message = double;
  using Combine = Sum;

  VectorView<double> paths;

  ALHENA_HD double signal(Vertex predecessor, std::size_t search) const { return paths[predecessor][search]; }
  void prefetch(Vertex target) const { paths.prefetch(target); }
  ALHENA_HD void slot(Vertex target, std::size_t search, double count) const { paths[target][search] = count; }
};

// A vertex's number is its count of paths until its slot, and then what it offers its predecessors.
struct TakeBatchDependencies {
  using Message = double;
  using Combine = Sum;

  VectorView<double> numbers;
  View<double> score;
  double scale;

  ALHENA_HD double signal(Vertex successor, std::size_t search) const { return numbers[successor][search]; }
  void prefetch(Vertex target) const { numbers.prefetch(target); }
  ALHENA_HD void slot(Vertex target, std::size_t search, double shares) const {
    const double paths = numbers[target][search];
    score[target] += scale * (paths * shares);
    numbers[target][search] = (1 + paths * shares) / paths;
  }
};

// Finds the batch's levels, for a tenth of its whole cost, and says whether the rest would beat single searches.
template <class Engine>
bool find_shared_levels(Engine& engine, BatchLevels<Engine>& levels, std::span<const VertexId> batch) {
  constexpr std::uint32_t kMostLevels = 30;  // a level multiplies a count by less than 2^32, so none overflows
  constexpr VertexId kSavedOnSteps = 1000;   // by taking fewer, which is all that small searches cost
  const VertexId cost_of_visit = 2 + batch.size() / 8;  // to a vertex, where that of a single search is 1
  const Searches<Engine>& searches = levels.searches();
  VertexId together = 0;
  VertexId singly = kSavedOnSteps;
  for (levels.start(batch); levels.advance();) {
    if (searches.depth() > kMostLevels) return false;
    together += cost_of_visit * searches.last().size();
    singly += engine.process_vertices(CountSearches{searches.arrivals()}, searches.last());
  }
  return together <= singly;
}

// Adds the dependencies of the loop's next sources, until they end or a batch would not pay.
template <class Engine, class Rounds>
void add_dependencies_in_batches(Engine& engine, std::span<const VertexId> sources, Rounds& loop, View<double> score,
                                 double scale) {
  const std::size_t width = std::min(kMostBatch, std::bit_floor(width_within<double>(engine, kMostBatchBytes)));
  if (next_sources(sources, loop, width).size() < kLeastBatch) return;
  BatchLevels levels(engine);
  VertexVectors<Engine, double> numbers(engine, width);
  while (loop.rounds() < sources.size()) {
    const auto batch = next_sources(sources, loop, width);
    if (!find_shared_levels(engine, levels, batch)) return;
    levels.process_sources(StartPaths{numbers.view()});
    levels.descend(CountBatchPaths{numbers.view()});
    levels.retreat(TakeBatchDependencies{numbers.view(), score, scale}, 1);  // a source takes none
    end_sources(sources, loop, batch.size());
  }
}

}  // namespace alhena::detail
