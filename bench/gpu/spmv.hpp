// The yardstick for a PageRank round: cuSPARSE's product of the graph's matrix and a vector, in single precision.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>

#include "alhena/core/base/memory.hpp"
#include "alhena/gpu/device.hpp"
#include "bench/gpu/cusparse_library.hpp"

namespace alhena::bench {

// A row for each target, with a 1 for each of its sources.
struct Matrix {
  HostArray<std::uint32_t> offsets;
  HostArray<std::uint32_t> columns;
};

struct BestProduct {
  std::string algorithm;
  double seconds;
};

// The mean time of `work`, which it enqueues on the device, after a first call to warm up.
double seconds_of(const detail::Device& device, const std::function<void()>& work);

// Times each CSR and COO algorithm, and gives its product to `check`. Throws Error if a call fails.
BestProduct best_product(const CusparseLibrary& library, const GpuOptions& gpu, const Matrix& matrix,
                         std::span<const float> x, const std::function<void(std::span<const float>)>& check);

}  // namespace alhena::bench
