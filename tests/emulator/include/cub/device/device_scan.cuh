// CUB's device-wide prefix sum, as a kernel of one thread, so that it gets the checks of any launch.
#pragma once

#include <cuda_runtime.h>

#include <cstddef>
#include <cstring>
#include <iterator>
#include <type_traits>

namespace cub {

class DeviceScan {
 public:
  // With no `scratch`, only sets `scratch_bytes`. As in CUB, the sum has the input's type, however wide the output's.
  template <class Input, class Output, class Count>
  requires std::is_integral_v<Count>
  static cudaError_t ExclusiveSum(void* scratch, std::size_t& scratch_bytes, Input input, Output output, Count count,
                                  cudaStream_t stream = nullptr) {
    const auto items = static_cast<std::size_t>(count);
    const std::size_t needed = 256 + items / 64;
    if (scratch == nullptr) {
      scratch_bytes = needed;
      return cudaSuccess;
    }
    if (scratch_bytes < needed) return cudaErrorInvalidValue;
    const cudaLaunchConfig_t config{.stream = stream};
    return cudaLaunchKernelEx(&config, scan<Input, Output>, scratch, needed, input, output, items);
  }

  template <class Data, class Count>
  requires std::is_integral_v<Count>
  static cudaError_t ExclusiveSum(void* scratch, std::size_t& scratch_bytes, Data data, Count count,
                                  cudaStream_t stream = nullptr) {
    return ExclusiveSum(scratch, scratch_bytes, data, data, count, stream);
  }

 private:
  template <class Input, class Output>
  static void scan(void* scratch, std::size_t scratch_bytes, Input input, Output output, std::size_t items) {
    std::memset(scratch, 0xff, scratch_bytes);
    decltype(+std::iter_value_t<Input>{}) sum{};
    for (std::size_t i = 0; i < items; ++i) {
      const auto item = input[i];
      output[i] = sum;
      sum += item;
    }
  }
};

}  // namespace cub
