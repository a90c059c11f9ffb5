// How this process was started: alone or by a launcher, and with which CPUs.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "alhena/core/base/host.hpp"
#include "alhena/core/comm/communicator.hpp"

namespace alhena::app::detail {

// Starts MPI if mpirun or srun started the process, and otherwise never touches it.
class Launch {
 public:
  Launch();
  Launch(const Launch&) = delete;
  Launch& operator=(const Launch&) = delete;
  ~Launch();

  const Communicator& communicator() const { return communicator_; }

  // Ends every rank of the job.
  [[noreturn]] void abort(int status) const;

 private:
  bool uses_mpi_;
  Communicator communicator_;
};

using alhena::detail::host_name;

// The threads that a parallel loop really gets, which OMP_THREAD_LIMIT may hold below those asked for.
int granted_threads();

// Sets OpenMP's thread count: `requested`, else OMP_NUM_THREADS, else this rank's fair part of the CPUs in its mask.
// Returns advice if the launcher left most of the machine idle, else nothing. Collective.
std::string choose_threads(const Communicator& communicator, std::optional<std::uint64_t> requested);

}  // namespace alhena::app::detail
