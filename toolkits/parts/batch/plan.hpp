// Gives each job a device, so that the last device ends as early as may be: scheduling on unrelated machines.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "toolkits/parts/batch/costs.hpp"

namespace alhena::app::detail {

struct Plan {
  std::vector<Group> queues;  // for each device, its jobs, longest first
  double seconds = 0;         // until the last device ends
  double bound = 0;           // no plan takes less; 0 if unknown
  std::string_view method;
};

// The longest job first, each to the device that would end it soonest. It has no guarantee.
Plan plan_greedily(const Costs& costs);

// Lenstra, Shmoys and Tardos's rounding of a linear program, within twice its bound. Jobs or devices whose costs differ
// by at most the fraction `likeness` are one group in the program, and above 0 that can cost a little of the guarantee.
// Some plan takes `feasible`.
Plan plan_by_rounding(const Costs& costs, double likeness, double feasible);

// The better of the two, and always within twice its bound.
Plan make_plan(const Costs& costs);

}  // namespace alhena::app::detail
