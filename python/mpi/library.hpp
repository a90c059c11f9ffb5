// Finds and opens the process's MPI library.
#pragma once

namespace alhena::python::detail {

struct MpiLibrary {
  void* handle = nullptr;
  bool is_open_mpi = false;  // or else it has MPICH's interface, as Intel's, MVAPICH and Cray's do

  void* symbol(const char* name) const;
};

// In this order: one that the process has loaded, the one that ALHENA_MPI_LIBRARY names, one in the Python environment,
// and one on the system. Throws Error if there is none.
const MpiLibrary& mpi_library();

}  // namespace alhena::python::detail
