// Passes each call on, with handles of the library's own type.
#include <mpi.h>

#include <bit>
#include <type_traits>

#include "python/mpi/library.hpp"

using alhena::python::detail::Handle;
using alhena::python::detail::mpi_library;

namespace {

// MPICH reads and writes a handle's first four bytes through its address.
static_assert(std::endian::native == std::endian::little);

template <class Own, class T>
auto as_own(T argument) {
  if constexpr (std::is_same_v<T, Handle>) {
    return static_cast<Own>(argument.bits);
  } else {
    return argument;
  }
}

template <class... Arguments>
int invoke(void* function, Arguments... arguments) {
  return reinterpret_cast<int (*)(Arguments...)>(function)(arguments...);
}

template <class... Arguments>
int call(void* function, Arguments... arguments) {
  if (mpi_library().is_open_mpi) return invoke(function, as_own<std::intptr_t>(arguments)...);
  return invoke(function, as_own<int>(arguments)...);
}

}  // namespace

// The library's function of the same name as the one that this is in.
#define ALHENA_PASS_ON(...)                                     \
  static void* const function = mpi_library().symbol(__func__); \
  return call(function, __VA_ARGS__)

Handle alhena::python::detail::predefined(const char* in_open_mpi, int in_mpich) {
  return {mpi_library().is_open_mpi ? reinterpret_cast<std::intptr_t>(mpi_library().symbol(in_open_mpi)) : in_mpich};
}

int MPI_Init_thread(int* argc, char*** argv, int required, int* provided) {
  ALHENA_PASS_ON(argc, argv, required, provided);
}
int MPI_Initialized(int* flag) { ALHENA_PASS_ON(flag); }
int MPI_Query_thread(int* provided) { ALHENA_PASS_ON(provided); }
int MPI_Finalize() { return call(mpi_library().symbol("MPI_Finalize")); }
int MPI_Finalized(int* flag) { ALHENA_PASS_ON(flag); }
int MPI_Abort(MPI_Comm ranks, int status) { ALHENA_PASS_ON(ranks, status); }
int MPI_Error_string(int status, char* text, int* length) { ALHENA_PASS_ON(status, text, length); }

int MPI_Comm_dup(MPI_Comm ranks, MPI_Comm* copy) { ALHENA_PASS_ON(ranks, copy); }
int MPI_Comm_free(MPI_Comm* ranks) { ALHENA_PASS_ON(ranks); }
int MPI_Comm_set_errhandler(MPI_Comm ranks, MPI_Errhandler handler) { ALHENA_PASS_ON(ranks, handler); }
int MPI_Comm_rank(MPI_Comm ranks, int* rank) { ALHENA_PASS_ON(ranks, rank); }
int MPI_Comm_size(MPI_Comm ranks, int* size) { ALHENA_PASS_ON(ranks, size); }

int MPI_Barrier(MPI_Comm ranks) { ALHENA_PASS_ON(ranks); }
int MPI_Allgather(const void* sent, int count, MPI_Datatype type, void* received, int each, MPI_Datatype as,
                  MPI_Comm ranks) {
  ALHENA_PASS_ON(sent, count, type, received, each, as, ranks);
}
int MPI_Alltoall(const void* sent, int count, MPI_Datatype type, void* received, int each, MPI_Datatype as,
                 MPI_Comm ranks) {
  ALHENA_PASS_ON(sent, count, type, received, each, as, ranks);
}

int MPI_Send(const void* items, int count, MPI_Datatype type, int to, int tag, MPI_Comm ranks) {
  ALHENA_PASS_ON(items, count, type, to, tag, ranks);
}
int MPI_Recv(void* items, int count, MPI_Datatype type, int from, int tag, MPI_Comm ranks, MPI_Status*) {
  MPI_Status status;
  ALHENA_PASS_ON(items, count, type, from, tag, ranks, +status.own);
}
int MPI_Isend(const void* items, int count, MPI_Datatype type, int to, int tag, MPI_Comm ranks, MPI_Request* request) {
  ALHENA_PASS_ON(items, count, type, to, tag, ranks, request);
}
int MPI_Irecv(void* items, int count, MPI_Datatype type, int from, int tag, MPI_Comm ranks, MPI_Request* request) {
  ALHENA_PASS_ON(items, count, type, from, tag, ranks, request);
}

// These two take the requests one by one, since an array of them is laid out in two ways.
int MPI_Testall(int count, MPI_Request* requests, int* are_done, MPI_Status*) {
  static void* const test = mpi_library().symbol("MPI_Test");
  MPI_Status status;
  int result = MPI_SUCCESS;
  *are_done = 1;
  for (int i = 0; i < count && *are_done != 0 && result == MPI_SUCCESS; ++i)
    result = call(test, requests + i, are_done, +status.own);
  return result;
}

int MPI_Waitall(int count, MPI_Request* requests, MPI_Status*) {
  static void* const wait = mpi_library().symbol("MPI_Wait");
  MPI_Status status;
  int result = MPI_SUCCESS;
  for (int i = 0; i < count && result == MPI_SUCCESS; ++i) result = call(wait, requests + i, +status.own);
  return result;
}

int MPI_Iprobe(int from, int tag, MPI_Comm ranks, int* has_come, MPI_Status* status) {
  constexpr int kAnySourceOfMpich = -2;
  static void* const probe = mpi_library().symbol("MPI_Iprobe");
  const bool is_open_mpi = mpi_library().is_open_mpi;
  if (from == MPI_ANY_SOURCE && !is_open_mpi) from = kAnySourceOfMpich;
  *status = {};
  const int result = call(probe, from, tag, ranks, has_come, +status->own);
  status->MPI_SOURCE = status->own[is_open_mpi ? 0 : 2];
  return result;
}

int MPI_Get_count(const MPI_Status* status, MPI_Datatype type, int* count) {
  ALHENA_PASS_ON(+status->own, type, count);
}
