// Gemini's helpers for MPI.
#pragma once

#include <assert.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

#include <type_traits>

#include "core/detail/failure.hpp"

// Any type but a number ends the job.
template <class T>
MPI_Datatype get_mpi_data_type() {
  using std::is_same;
  if (is_same<T, char>::value) return MPI_CHAR;
  if (is_same<T, signed char>::value) return MPI_SIGNED_CHAR;
  if (is_same<T, unsigned char>::value) return MPI_UNSIGNED_CHAR;
  if (is_same<T, short>::value) return MPI_SHORT;
  if (is_same<T, unsigned short>::value) return MPI_UNSIGNED_SHORT;
  if (is_same<T, int>::value) return MPI_INT;
  if (is_same<T, unsigned>::value) return MPI_UNSIGNED;
  if (is_same<T, long>::value) return MPI_LONG;
  if (is_same<T, unsigned long>::value) return MPI_UNSIGNED_LONG;
  if (is_same<T, long long>::value) return MPI_LONG_LONG;
  if (is_same<T, unsigned long long>::value) return MPI_UNSIGNED_LONG_LONG;
  if (is_same<T, float>::value) return MPI_FLOAT;
  if (is_same<T, double>::value) return MPI_DOUBLE;
  if (is_same<T, long double>::value) return MPI_LONG_DOUBLE;
  alhena::detail::gemini::fail("get_mpi_data_type was given a type that is not a number");
}

// MPI runs for as long as this lives, and any thread of the program may call it.
class MPI_Instance {
 public:
  MPI_Instance(int* argc, char*** argv);
  ~MPI_Instance() { MPI_Finalize(); }

  // Holds every rank until a character comes on standard input.
  void pause() {
    int rank = 0;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    if (rank == 0) getchar();
    MPI_Barrier(MPI_COMM_WORLD);
  }
};
