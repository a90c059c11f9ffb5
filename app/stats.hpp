// The file that --stats writes.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "alhena/core/graph/graph.hpp"
#include "alhena/gpu/cards.hpp"

namespace alhena::app::detail {

struct Timings {
  std::uint64_t iterations = 0;
  double load_seconds = 0;
  std::vector<double> compute_seconds;
};

// `card` is this rank's, if it used one. Collective.
void write_stats(const std::string& path, const Graph<>& graph, const Timings& timings,
                 const std::optional<Card>& card);

}  // namespace alhena::app::detail
