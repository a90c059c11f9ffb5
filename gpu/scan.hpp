// What needs nvcc and is not a template. CUB is slow to compile, so only scan.cu includes it.
#pragma once

#include <cstddef>
#include <memory>

#include "alhena/gpu/array.hpp"

namespace alhena::detail {

// Replaces each value with the sum of those before it.
void exclusive_scan(const std::shared_ptr<Device>& device, EdgeCount* values, std::size_t count,
                    DeviceArray<std::byte>& scratch);

// Whether this build holds code that the current device can run.
bool has_kernels_for_device();

}  // namespace alhena::detail
