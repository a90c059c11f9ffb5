// The memory that a job may use, which under Slurm or in a container is less than the machine has.
#pragma once

#include <cstdint>
#include <string>

namespace alhena::detail {

// The machine's memory, or if less the least limit on this process's control group or one above it, in either version
// of cgroups. A host's ranks share it. /proc and /sys are sought in `root`.
std::uint64_t allowed_bytes(const std::string& root = "");

}  // namespace alhena::detail
