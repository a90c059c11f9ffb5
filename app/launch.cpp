#include "alhena/app/launch.hpp"

#include <cstdlib>

#include "alhena/core/base/error.hpp"
#include "alhena/core/comm/launcher.hpp"
#include "alhena/core/comm/mpi.hpp"

namespace alhena::app::detail {

namespace core = alhena::detail;

Launch::Launch() : uses_mpi_(core::started_by_launcher()) {
  if (!uses_mpi_) return;
  int provided = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
  communicator_ = mpi_communicator(MPI_COMM_WORLD);
  if (const std::string mismatch = core::launch_mismatch(communicator_.size()); !mismatch.empty())
    throw Error(mismatch);
}

Launch::~Launch() {
  if (!uses_mpi_) return;
  communicator_ = Communicator();
  MPI_Finalize();
}

void Launch::abort(int status) const {
  if (uses_mpi_) MPI_Abort(MPI_COMM_WORLD, status);
  std::_Exit(status);
}

}  // namespace alhena::app::detail
