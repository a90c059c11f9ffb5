#pragma once

#include <cstddef>

#include "alhena/core/base/types.hpp"

namespace alhena::detail {

// Cuts the vertices of some lists into runs of about equal work, counting a vertex as a few edges.
template <class EdgesBefore>
class ListRuns {
 public:
  ListRuns(std::size_t vertices, EdgesBefore edges_before, EdgeCount cost_of_run = 1 << 16)
      : vertices_(vertices), edges_before_(edges_before), cost_of_run_(cost_of_run) {}

  std::size_t size() const { return divide_up(cost_before(vertices_), cost_of_run_); }
  IdRange operator[](std::size_t run) const { return {start(run), start(run + 1)}; }

 private:
  static constexpr EdgeCount kCostOfVertex = 4;

  EdgeCount cost_before(std::size_t vertex) const { return edges_before_(vertex) + kCostOfVertex * vertex; }

  // The first vertex that starts in the run, or after it.
  std::size_t start(std::size_t run) const {
    std::size_t low = 0;
    for (std::size_t high = vertices_; low < high;) {
      const std::size_t middle = low + (high - low) / 2;
      if (cost_before(middle) < run * cost_of_run_) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  std::size_t vertices_;
  EdgesBefore edges_before_;
  EdgeCount cost_of_run_;
};

}  // namespace alhena::detail
