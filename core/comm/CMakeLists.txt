alhena_add_library(comm communicator.cpp launcher.cpp threads.cpp PUBLIC Alhena::base)
alhena_add_library(mpi mpi.cpp PUBLIC Alhena::comm MPI::MPI_CXX)
