// The CPUs that a launcher gave each rank, and how many threads to run on them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "alhena/core/comm/communicator.hpp"

namespace alhena::detail {

// The CPUs in the calling thread's mask, in order.
std::vector<int> allowed_cpus();

// The threads that a parallel loop really gets, which OMP_THREAD_LIMIT may hold below those asked for.
int granted_threads();

// Sets OpenMP's thread count: `requested`, else OMP_NUM_THREADS, else this rank's fair part of the CPUs in its mask.
// Returns binding_advice, unless the user has asked for no more threads than there are CPUs. Collective.
std::string choose_threads(const Communicator& communicator, std::optional<std::uint64_t> requested);

// One line, the same on every rank, if a launcher has bound a rank that `wants_more` to one core and left half of its
// machine or more idle. Otherwise nothing. Collective.
std::string binding_advice(const Communicator& communicator, bool wants_more = true);

}  // namespace alhena::detail
