// An invented cluster and invented workloads. Every figure here is an assumption, and none is a measurement.
#pragma once

#include <cstddef>
#include <random>

#include "toolkits/parts/batch/costs.hpp"

namespace alhena::bench {

enum class Sizes {
  growing,  // one graph a day in date order, growing fiftyfold, with small weekends
  spread,   // log-normal, in no order
  alike,    // within a factor of 3, in no order
};

struct Scenario {
  Sizes sizes;
  bool uses_cpus;  // each node has a CPU rank beside its two GPUs
  double error;    // the standard deviation of the logarithm of a job's true time over its predicted one
};

struct Workload {
  app::detail::Costs predicted;
  app::detail::Costs actual;
};

// Ten nodes of three generations.
Workload draw_workload(const Scenario& scenario, std::size_t jobs, std::mt19937_64& random);

}  // namespace alhena::bench
