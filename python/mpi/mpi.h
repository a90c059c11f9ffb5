// The part of MPI that Alhena uses, over whichever library the process finds as it runs. The Python package is built
// against this in place of a real MPI, so that one build serves Open MPI, MPICH and its kin, and a machine with none.
//
// The names are MPI's, but have C++ linkage, so they never meet the library's own. Each throws Error if there is none.
#pragma once

#include <cstdint>

namespace alhena::python::detail {

// An int in MPICH's interface, and a pointer in Open MPI's.
struct Handle {
  std::intptr_t bits = 0;
};

Handle predefined(const char* in_open_mpi, int in_mpich);

}  // namespace alhena::python::detail

using MPI_Comm = alhena::python::detail::Handle;
using MPI_Datatype = alhena::python::detail::Handle;
using MPI_Errhandler = alhena::python::detail::Handle;
using MPI_Request = alhena::python::detail::Handle;

struct MPI_Status {
  int MPI_SOURCE;
  alignas(8) int own[8];  // as the library lays it out
};

#define MPI_COMM_WORLD alhena::python::detail::predefined("ompi_mpi_comm_world", 0x44000000)
#define MPI_BYTE alhena::python::detail::predefined("ompi_mpi_byte", 0x4c00010d)
#define MPI_CHAR alhena::python::detail::predefined("ompi_mpi_char", 0x4c000101)
#define MPI_UINT64_T alhena::python::detail::predefined("ompi_mpi_uint64_t", 0x4c00083e)
#define MPI_ERRORS_RETURN alhena::python::detail::predefined("ompi_mpi_errors_return", 0x54000001)

inline constexpr MPI_Comm MPI_COMM_NULL{};
inline constexpr MPI_Status* MPI_STATUS_IGNORE = nullptr;
inline constexpr MPI_Status* MPI_STATUSES_IGNORE = nullptr;
inline constexpr int MPI_SUCCESS = 0;
inline constexpr int MPI_ANY_SOURCE = -1;
inline constexpr int MPI_THREAD_FUNNELED = 1;
inline constexpr int MPI_THREAD_SERIALIZED = 2;
inline constexpr int MPI_MAX_ERROR_STRING = 1024;

int MPI_Init_thread(int* argc, char*** argv, int required, int* provided);
int MPI_Initialized(int* flag);
int MPI_Query_thread(int* provided);
int MPI_Finalize();
int MPI_Finalized(int* flag);
int MPI_Abort(MPI_Comm ranks, int status);
int MPI_Error_string(int status, char* text, int* length);

int MPI_Comm_dup(MPI_Comm ranks, MPI_Comm* copy);
int MPI_Comm_free(MPI_Comm* ranks);
int MPI_Comm_set_errhandler(MPI_Comm ranks, MPI_Errhandler handler);
int MPI_Comm_rank(MPI_Comm ranks, int* rank);
int MPI_Comm_size(MPI_Comm ranks, int* size);

int MPI_Barrier(MPI_Comm ranks);
int MPI_Allgather(const void* sent, int count, MPI_Datatype type, void* received, int each, MPI_Datatype as,
                  MPI_Comm ranks);
int MPI_Alltoall(const void* sent, int count, MPI_Datatype type, void* received, int each, MPI_Datatype as,
                 MPI_Comm ranks);

int MPI_Send(const void* items, int count, MPI_Datatype type, int to, int tag, MPI_Comm ranks);
int MPI_Recv(void* items, int count, MPI_Datatype type, int from, int tag, MPI_Comm ranks, MPI_Status* ignored);
int MPI_Isend(const void* items, int count, MPI_Datatype type, int to, int tag, MPI_Comm ranks, MPI_Request* request);
int MPI_Irecv(void* items, int count, MPI_Datatype type, int from, int tag, MPI_Comm ranks, MPI_Request* request);
int MPI_Testall(int count, MPI_Request* requests, int* are_done, MPI_Status* ignored);
int MPI_Waitall(int count, MPI_Request* requests, MPI_Status* ignored);
int MPI_Iprobe(int from, int tag, MPI_Comm ranks, int* has_come, MPI_Status* status);
int MPI_Get_count(const MPI_Status* status, MPI_Datatype type, int* count);
