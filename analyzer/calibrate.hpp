// A brief measurement of a rank's speed, for sharing a graph among unequal devices.
#pragma once

#include <algorithm>
#include <array>

#include "alhena/core/comm/communicator.hpp"
#include "alhena/gpu/options.hpp"

namespace alhena {
class Cpu;
class Gpu;
}  // namespace alhena

namespace alhena::detail {

// The work done in a second by calls of `step`, which returns its amount, on the clock `now`. It is the median of five
// windows, since a stall spoils only the one in which it falls. Ranks `meet` before each, or one that was held up would
// measure the rest with the machine to itself.
double steady_rate(const auto& step, const auto& now, const auto& meet) {
  constexpr double kWindowSeconds = 0.03;  // long enough for the kernel's scheduler to share a busy core fairly
  std::array<double, 5> rates{};
  for (double& rate : rates) {
    meet();
    const double start = now();
    double seconds = 0;
    for (; seconds < kWindowSeconds; seconds = now() - start) rate += step();
    rate /= seconds;
  }
  std::sort(rates.begin(), rates.end());
  return rates[rates.size() / 2];
}

// Edges a second in dense steps over a skewed random graph of 2^scale vertices, on the CPU or the options' card. Ranks
// measure at the same time, so that those which share cores or a card see it. Collective.
template <class Device>
double edges_per_second(const Communicator& communicator, const GpuOptions& gpu, unsigned scale);

}  // namespace alhena::detail
