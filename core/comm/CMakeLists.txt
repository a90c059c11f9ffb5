alhena_add_library(comm communicator.cpp launcher.cpp threads.cpp PUBLIC Alhena::base)
if(MPI_FOUND)
  alhena_add_library(mpi mpi.cpp PUBLIC Alhena::comm MPI::MPI_CXX)
endif()
