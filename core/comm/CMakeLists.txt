alhena_add_library(comm communicator.cpp PUBLIC Alhena::base)
alhena_add_library(mpi mpi.cpp PUBLIC Alhena::comm MPI::MPI_CXX)
