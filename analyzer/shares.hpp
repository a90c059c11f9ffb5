// How much of a graph each rank should own, when the user does not say.
#pragma once

#include <span>
#include <vector>

#include "alhena/core/graph/layouts.hpp"
#include "alhena/core/io/edge_source.hpp"
#include "alhena/gpu/options.hpp"

namespace alhena::detail {

struct RankStrength {
  double speed;     // in any unit
  double capacity;  // the fraction of the graph that its memory holds
};

// Fractions in proportion to speed, except that what a rank cannot hold goes to those that can. If the ranks together
// cannot hold the graph, they overflow in proportion. Speeds that differ by no more than noise count as equal.
std::vector<double> fair_shares(std::span<const RankStrength> ranks);

// Measures each rank, if they may differ and the graph is large enough to repay that. `gpu` has a card if this rank
// uses one. Collective.
std::vector<double> measure_shares(const Communicator& communicator, const SourceInfo& graph, Layouts layouts,
                                   const GpuOptions& gpu);

}  // namespace alhena::detail
