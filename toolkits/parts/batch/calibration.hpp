// Times the toolkit itself on this rank's device: reading, computing and writing.
#pragma once

#include "toolkits/parts/batch/device.hpp"

namespace alhena::app::detail {

// Runs ever larger generated graphs, in the form of `largest`, until one takes long enough to time or is as large as
// that. Throws Error if the toolkit cannot run them.
Speed calibrate(const BatchSettings& settings, const Device& device, const GraphSize& largest);

}  // namespace alhena::app::detail
