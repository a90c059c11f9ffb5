#include "bench/batch/cluster_model.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

namespace alhena::bench {
namespace {

// A job is a fixed cost, then loading on the host's cores, then rounds on the device.
struct Device {
  double fixed_seconds;
  double load_nanoseconds;   // an edge
  double round_nanoseconds;  // an edge
  double most_edges;
};

struct Generation {
  int nodes;
  Device gpu;
  Device cpu;
};

constexpr std::array kGenerations{Generation{2, {0.03, 3, 0.02, 8e9}, {0.005, 3, 0.15, 8e9}},
                                  Generation{4, {0.03, 5, 0.05, 2e9}, {0.005, 5, 0.3, 4e9}},
                                  Generation{4, {0.03, 8, 0.15, 5e8}, {0.005, 8, 0.5, 2e9}}};
constexpr double kRounds = 50;
constexpr double kMedianEdges = 2e7;

// Standard deviations of logarithms, which apply wherever a scenario has any error.
constexpr double kCalibrationError = 0.1;  // of each device
constexpr double kJitter = 0.1;            // of each job on each device

double log_normal(double deviation, std::mt19937_64& random) {
  return std::exp(deviation * std::normal_distribution<double>()(random));
}

double draw_edges(Sizes sizes, std::size_t job, std::size_t jobs, std::mt19937_64& random) {
  if (sizes == Sizes::alike) return kMedianEdges * std::uniform_real_distribution(0.5, 1.5)(random);
  if (sizes == Sizes::spread) return std::min(kMedianEdges * log_normal(1.2, random), kGenerations[0].gpu.most_edges);
  const double growth = std::pow(50, static_cast<double>(job) / static_cast<double>(jobs) - 0.5);
  return kMedianEdges * growth * (job % 7 < 5 ? 1 : 0.6) * log_normal(0.3, random);
}

}  // namespace

Workload draw_workload(const Scenario& scenario, std::size_t jobs, std::mt19937_64& random) {
  std::vector<Device> devices;
  for (const Generation& generation : kGenerations) {
    devices.insert(devices.end(), 2 * generation.nodes, generation.gpu);
    if (scenario.uses_cpus) devices.insert(devices.end(), generation.nodes, generation.cpu);
  }
  std::shuffle(devices.begin(), devices.end(), random);
  const auto noise = [&](double deviation) { return scenario.error > 0 ? log_normal(deviation, random) : 1; };
  std::vector<double> calibrations(devices.size());
  for (double& calibration : calibrations) calibration = noise(kCalibrationError);

  Workload workload{{jobs, devices.size()}, {jobs, devices.size()}};
  for (std::size_t job = 0; job < jobs; ++job) {
    const double edges = draw_edges(scenario.sizes, job, jobs, random);
    const double surprise = noise(scenario.error);
    for (std::size_t d = 0; d < devices.size(); ++d) {
      const Device& device = devices[d];
      if (edges > device.most_edges) continue;
      const double seconds =
          device.fixed_seconds + edges * (device.load_nanoseconds + kRounds * device.round_nanoseconds) / 1e9;
      workload.predicted(job, d) = seconds * calibrations[d];
      workload.actual(job, d) = seconds * surprise * noise(kJitter);
    }
  }
  return workload;
}

}  // namespace alhena::bench
