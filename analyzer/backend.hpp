// For a source that is compiled once for each back end: `Backend` is the one that this pass is for.
#pragma once

#ifdef ALHENA_DEVICE_PASS
#include "alhena/gpu/backend.hpp"
#else
#include "alhena/core/cpu/backend.hpp"
#endif

namespace alhena::detail {

#ifdef ALHENA_DEVICE_PASS
using Backend = Gpu;
#else
using Backend = Cpu;
#endif

}  // namespace alhena::detail
