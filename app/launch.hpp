// How this process was started: alone or by a launcher.
#pragma once

#include "alhena/core/base/host.hpp"
#include "alhena/core/comm/communicator.hpp"
#include "alhena/core/comm/threads.hpp"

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

using alhena::detail::choose_threads;
using alhena::detail::granted_threads;
using alhena::detail::host_name;

}  // namespace alhena::app::detail
