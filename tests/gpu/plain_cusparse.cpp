// A stand-in for cuSPARSE's SpMV over the emulator, so that the benchmark's use of it is rehearsed.
// With ALHENA_TEST_CUSPARSE_FAULT set, it leaves out the first row.
#include <algorithm>
#include <cstdlib>
#include <emulator.hpp>

#include "bench/gpu/cusparse_library.hpp"

namespace {

using Library = alhena::bench::CusparseLibrary;
using std::int64_t;

constexpr int kNotSupported = 10;

struct Matrix {
  bool is_csr;
  int64_t size;
  int64_t entries;
  const int* rows;  // offsets, if it is CSR
  const int* columns;
  const float* values;
};

cudaStream_t stream = nullptr;

}  // namespace

extern "C" {

int cusparseCreate(void**) { return 0; }
int cusparseDestroy(void*) { return 0; }
int cusparseDestroyDnVec(void*) { return 0; }

int cusparseSetStream(void*, cudaStream_t given) {
  stream = given;
  return 0;
}

int cusparseCreateDnVec(void** vector, int64_t, void* values, int) {
  *vector = values;
  return 0;
}

int cusparseCreateCsr(Matrix** matrix, int64_t size, int64_t, int64_t entries, int* offsets, int* columns,
                      float* values, int, int, int, int) {
  *matrix = new Matrix{true, size, entries, offsets, columns, values};
  return 0;
}

int cusparseCreateCoo(Matrix** matrix, int64_t size, int64_t, int64_t entries, int* rows, int* columns, float* values,
                      int, int, int) {
  *matrix = new Matrix{false, size, entries, rows, columns, values};
  return 0;
}

int cusparseDestroySpMat(Matrix* matrix) {
  delete matrix;
  return 0;
}

int cusparseSpMV_bufferSize(void*, int, const float*, Matrix*, void*, const float*, void*, int, int,
                            std::size_t* bytes) {
  *bytes = 0;
  return 0;
}

int cusparseSpMV(void*, int, const float* alpha, Matrix* a, const float* x, const float* beta, float* y, int,
                 int algorithm, void*) {
  if (a->is_csr != (algorithm == Library::kCsr1 || algorithm == Library::kCsr2)) return kNotSupported;
  cudaStreamSynchronize(stream);
  const alhena::emulator::DeviceAccess access;
  for (int64_t row = 0; row < a->size; ++row) y[row] *= *beta;
  for (int64_t i = 0; i < a->entries; ++i) {
    const int64_t row = a->is_csr ? std::upper_bound(a->rows, a->rows + a->size, i) - a->rows - 1 : a->rows[i];
    y[row] += *alpha * a->values[i] * x[a->columns[i]];
  }
  if (std::getenv("ALHENA_TEST_CUSPARSE_FAULT") != nullptr) y[0] = 0;
  return 0;
}
}
