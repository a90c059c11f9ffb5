// The file that --stats writes.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "alhena/core/graph/graph.hpp"
#include "alhena/gpu/cards.hpp"

namespace alhena::app::detail {

// Where one rank's seconds went. Waiting is for other ranks, and is no part of the other two.
struct OwnTime {
  double loading = 0;
  double computing = 0;
  double waiting = 0;
};

struct MeasureTimings {
  std::string name;
  std::uint64_t iterations;
  std::vector<double> compute_seconds;
};

struct Timings {
  std::uint64_t iterations = 0;
  double load_seconds = 0;
  std::vector<double> compute_seconds;
  OwnTime own;
  std::vector<MeasureTimings> measures;  // the parts of those, in a job of several
};

class JsonWriter;
using AddToStats = std::function<void(JsonWriter&)>;

// `paths` are this rank's, and so is `card`, if it used one. Collective.
void write_stats(const std::string& path, const Graph<>& graph, const Timings& timings,
                 const alhena::detail::PathCounts& paths, const std::optional<Card>& card,
                 const std::vector<AddToStats>& results);

}  // namespace alhena::app::detail
