#!/bin/bash
# declarations_test.sh INCLUDE: what the project declares for NCCL and cuSPARSE agrees with their own headers.
source tests/support/expect.sh

command -v nvcc >/dev/null || skip "nvcc is not on PATH"
printf '#include <%s>\n' nccl.h cusparse.h >"$scratch/headers.cpp"
nvcc -E "$scratch/headers.cpp" >/dev/null 2>&1 || skip "nccl.h or cusparse.h is not installed"

cat >"$scratch/agree.cpp" <<'END'
#include <cusparse.h>
#include <nccl.h>
#include "alhena/gpu/nccl_library.hpp"
#include "bench/gpu/cusparse_library.hpp"

// Two functions are called alike if their results and parameters have the same sizes.
template <class R, class... A, class S, class... B>
constexpr bool alike(R (*)(A...), S (*)(B...)) { return sizeof(R) == sizeof(S) && ((sizeof(A) == sizeof(B)) && ...); }
#define ALIKE(Library, ours, theirs) static_assert(alike(decltype(Library::ours){}, theirs))

using Nccl = alhena::detail::NcclLibrary;
constexpr ncclConfig_t config = NCCL_CONFIG_INITIALIZER;
static_assert(Nccl::kSuccess == ncclSuccess && Nccl::kInProgress == ncclInProgress && Nccl::kByteType == ncclUint8);
static_assert(sizeof(Nccl::UniqueId) == sizeof(ncclUniqueId) && sizeof(Nccl::Result) == sizeof(ncclResult_t));
static_assert(Nccl::Config{}.magic == config.magic && Nccl::Config{}.version == NCCL_VERSION(2, 14, 0));
static_assert(Nccl::Config{}.unset == NCCL_CONFIG_UNDEF_INT);
#define SAME_PLACE(field) static_assert(offsetof(Nccl::Config, field) == offsetof(ncclConfig_t, field))
SAME_PLACE(size); SAME_PLACE(magic); SAME_PLACE(version); SAME_PLACE(blocking);
ALIKE(Nccl, get_unique_id, ncclGetUniqueId); ALIKE(Nccl, init_rank, ncclCommInitRankConfig);
ALIKE(Nccl, get_async_error, ncclCommGetAsyncError); ALIKE(Nccl, abort, ncclCommAbort);
ALIKE(Nccl, finalize, ncclCommFinalize); ALIKE(Nccl, destroy, ncclCommDestroy);
ALIKE(Nccl, send, ncclSend); ALIKE(Nccl, receive, ncclRecv); ALIKE(Nccl, error_string, ncclGetErrorString);

using Sparse = alhena::bench::CusparseLibrary;
static_assert(Sparse::kFloat == CUDA_R_32F && Sparse::kIndex32 == CUSPARSE_INDEX_32I);
static_assert(Sparse::kFromZero == CUSPARSE_INDEX_BASE_ZERO && Sparse::kPlain == CUSPARSE_OPERATION_NON_TRANSPOSE);
static_assert(Sparse::kCsr1 == CUSPARSE_SPMV_CSR_ALG1 && Sparse::kCsr2 == CUSPARSE_SPMV_CSR_ALG2);
static_assert(Sparse::kCoo1 == CUSPARSE_SPMV_COO_ALG1 && Sparse::kCoo2 == CUSPARSE_SPMV_COO_ALG2);
ALIKE(Sparse, create, cusparseCreate); ALIKE(Sparse, set_stream, cusparseSetStream);
ALIKE(Sparse, create_csr, cusparseCreateCsr); ALIKE(Sparse, create_coo, cusparseCreateCoo);
ALIKE(Sparse, create_vector, cusparseCreateDnVec); ALIKE(Sparse, buffer_size, cusparseSpMV_bufferSize);
ALIKE(Sparse, preprocess, cusparseSpMV_preprocess); ALIKE(Sparse, multiply, cusparseSpMV);
END
expect 0 '' nvcc -std=c++20 -I "$1" -I . -c "$scratch/agree.cpp" -o "$scratch/agree.o"
