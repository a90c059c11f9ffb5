// Times the built-in PageRank and BFS on a card. No time is given for an answer that differs from the CPU's.
#pragma once

#include <vector>

#include "alhena/analyzer/column.hpp"
#include "alhena/core/graph/graph.hpp"
#include "alhena/gpu/options.hpp"

namespace alhena::bench {

inline constexpr double kDamping = 0.85;

struct PageRankTimes {
  double build_seconds;  // until the edges are laid out on the card
  double round_seconds;  // the median, in single precision
  Column one_round;      // the ranks after the first
};

// Making a trial finds the answers on the CPU. `time` throws JobError if the card's differ.
class PageRankTrial {
 public:
  explicit PageRankTrial(Graph<> graph);
  PageRankTimes time(const GpuOptions& gpu) const;

 private:
  Graph<> graph_;
  Column expected_;
};

// Totals over the searches.
struct SearchTimes {
  double build_seconds;
  double edges = 0;            // that leave the vertices reached
  double seconds = 0;          // until the depths are complete on the card
  double seconds_to_host = 0;  // until they are in the caller's hands
};

class SearchTrial {
 public:
  explicit SearchTrial(Graph<> graph);  // which has an edge
  SearchTimes time(const GpuOptions& gpu) const;

 private:
  struct Search {
    VertexId source;
    Column depths;
    double edges = 0;
  };

  Graph<> graph_;
  std::vector<Search> searches_;
};

}  // namespace alhena::bench
