#include <cub/device/device_scan.cuh>

#include "alhena/gpu/scan.hpp"

namespace alhena::detail {
namespace {

__global__ void empty_kernel() {}

}  // namespace

void exclusive_scan(const std::shared_ptr<Device>& device, EdgeCount* values, std::size_t count,
                    DeviceArray<std::byte>& scratch) {
  std::size_t bytes = 0;
  check(cub::DeviceScan::ExclusiveSum(nullptr, bytes, values, values, count, device->stream()));
  void* const memory = reserve_in<std::byte>(scratch, device, std::max<std::size_t>(bytes, 1));
  check(cub::DeviceScan::ExclusiveSum(memory, bytes, values, values, count, device->stream()));
}

bool has_kernels_for_device() {
  cudaFuncAttributes attributes{};
  const bool found = cudaFuncGetAttributes(&attributes, empty_kernel) == cudaSuccess;
  cudaGetLastError();
  return found;
}

}  // namespace alhena::detail
