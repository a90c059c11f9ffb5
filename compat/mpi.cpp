#include "core/mpi.hpp"

#include "alhena/core/comm/launcher.hpp"

MPI_Instance::MPI_Instance(int* argc, char*** argv) {
  alhena::detail::leave_inherited_step();
  int provided = 0;
  MPI_Init_thread(argc, argv, MPI_THREAD_MULTIPLE, &provided);
}
