// The part of the benchmark that holds kernels.
#pragma once

#include "alhena/core/graph/graph.hpp"
#include "alhena/gpu/options.hpp"

namespace alhena::bench {

inline constexpr double kDamping = 0.85;

struct PageRankTimes {
  double build_seconds;        // laying the edges out on the host, and copying them to the card
  double round_seconds;        // the median, in single precision
  HostArray<float> one_round;  // the ranks after the first
};

// Totals over the searches.
struct SearchTimes {
  double build_seconds;
  double edges = 0;            // that leave the vertices reached
  double seconds = 0;          // until the depths are complete on the card
  double seconds_to_host = 0;  // until they are in the caller's hands
};

PageRankTimes time_pagerank(Graph<> graph, const GpuOptions& gpu);
SearchTimes time_searches(Graph<> graph, const GpuOptions& gpu);

}  // namespace alhena::bench
