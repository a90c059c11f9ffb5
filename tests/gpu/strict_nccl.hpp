// A stand-in for NCCL over the emulator's streams, which refuses what would hang or corrupt a real job. ALHENA_NCCL
// names it, and the program must export the emulator's functions. These are a test's controls over it.
//
// It is stricter than NCCL in that every rank must end each group, and that communicators must be non-blocking.
#pragma once

#include <cstdint>

namespace alhena::test {

enum class NcclFault { none, error, hang };

struct StrictNccl {
  NcclFault fault = NcclFault::none;  // befalls every later group and end; ALHENA_TEST_NCCL_FAULT is error or hang
  std::uint64_t groups = 0;
  std::uint64_t overlapped_groups = 0;  // those with a kernel launched between their posting and the wait for them
  std::uint64_t bytes_received = 0;
  std::uint64_t healthy_aborts = 0;  // with no fault, and no exception in flight: another rank could have lost data
  std::uint64_t aborts = 0;
  std::uint64_t refusals = 0;
  std::uint64_t open_communicators = 0;
};

StrictNccl& strict_nccl();

}  // namespace alhena::test
