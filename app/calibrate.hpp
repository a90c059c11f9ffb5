// A brief measurement of a rank's speed, for sharing a graph among unequal devices.
#pragma once

#include <cstdint>

#include "alhena/core/comm/communicator.hpp"
#include "alhena/gpu/options.hpp"

namespace alhena {
class Cpu;
class Gpu;
}  // namespace alhena

namespace alhena::app::detail {

// Edges a second in dense steps over a skewed random graph of 2^scale vertices, on the CPU or the options' card. Ranks
// measure at the same time, so that those which share cores or a card see it. Collective.
template <class Device>
double edges_per_second(const Communicator& communicator, const GpuOptions& gpu, unsigned scale);

}  // namespace alhena::app::detail
