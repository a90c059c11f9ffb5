// cuSPARSE, opened at run time: it is too large to ship, and the build needs none of its headers.
#pragma once

#include <cuda_runtime.h>

#include <cstddef>
#include <cstdint>
#include <string>

namespace alhena::bench {

struct CusparseLibrary {
  using Handle = void*;  // of the library, a matrix or a vector
  using Status = int;    // 0 is success
  static constexpr int kFloat = 0, kIndex32 = 2, kFromZero = 0, kPlain = 0;
  static constexpr int kCoo1 = 1, kCsr1 = 2, kCsr2 = 3, kCoo2 = 4;

  // The arguments of y = alpha A x + beta y, and then one more.
  template <class Last>
  using Product = Status (*)(Handle, int operation, const float* alpha, Handle matrix, Handle x, const float* beta,
                             Handle y, int value_type, int algorithm, Last);

  // Opens $ALHENA_CUSPARSE, else libcusparse.so.12 wherever the system finds it. Throws Error.
  CusparseLibrary();

  Status (*create)(Handle*);
  Status (*destroy)(Handle);
  Status (*set_stream)(Handle, cudaStream_t);
  Status (*create_csr)(Handle*, std::int64_t rows, std::int64_t columns, std::int64_t entries, void* offsets,
                       void* entry_columns, void* values, int offset_type, int index_type, int base, int value_type);
  Status (*create_coo)(Handle*, std::int64_t rows, std::int64_t columns, std::int64_t entries, void* entry_rows,
                       void* entry_columns, void* values, int index_type, int base, int value_type);
  Status (*destroy_matrix)(Handle);
  Status (*create_vector)(Handle*, std::int64_t size, void* values, int value_type);
  Status (*destroy_vector)(Handle);
  Product<std::size_t*> buffer_size;
  Product<void*> preprocess;  // null before CUDA 12.4
  Product<void*> multiply;
};

}  // namespace alhena::bench
