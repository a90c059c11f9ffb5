// The linear program of Lenstra, Shmoys and Tardos (1990), in which a job may be split among devices.
#pragma once

#include <cstddef>
#include <vector>

#include "toolkits/parts/batch/costs.hpp"

namespace alhena::app::detail {

// So many jobs of one group go to one group of devices.
struct Portion {
  std::size_t jobs;
  std::size_t devices;
  double count;
};

struct Relaxation {
  double bound = 0;               // no schedule ends sooner
  std::vector<Portion> portions;  // a vertex of the program, so few counts are fractions
};

// Finds the least time T in which the jobs can be done if they may be split, but none may touch a device on which the
// whole of it would take longer than T. `costs` has one entry for each pair of groups, and some schedule takes
// `feasible`.
Relaxation relax(const Costs& costs, const std::vector<Group>& jobs, const std::vector<Group>& devices,
                 double feasible);

}  // namespace alhena::app::detail
