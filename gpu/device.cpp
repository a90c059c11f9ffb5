#include "alhena/gpu/device.hpp"

#include <fmt/format.h>

#include <limits>
#include <utility>

#include "alhena/core/base/error.hpp"

namespace alhena::detail {

void check(cudaError_t status) {
  if (status == cudaSuccess) return;
  cudaGetLastError();
  throw Error(fmt::format("the GPU failed: {} ({})", cudaGetErrorString(status), cudaGetErrorName(status)),
              ErrorKind::device);
}

cudaDeviceProp properties_of(int index) {
  cudaDeviceProp properties{};
  check(cudaGetDeviceProperties(&properties, index));
  return properties;
}

std::string uuid_of(const cudaDeviceProp& properties) {
  std::string text;
  for (const char byte : properties.uuid.bytes) text += fmt::format("{:02x}", static_cast<unsigned char>(byte));
  return text;
}

Device::Device(const GpuOptions& options)
    : index_(options.card->index),
      properties_(properties_of(index_)),
      full_grid_{properties_.multiProcessorCount *
                     std::max(1U, options.tuning.threads_per_processor / options.tuning.block_threads),
                 options.tuning.block_threads},
      budget_(gpu_budget(options)) {
  check(cudaSetDevice(index_));
  // The pool keeps what is freed, so that making a frontier each round does not call the driver.
  std::uint64_t keep_all = std::numeric_limits<std::uint64_t>::max();
  check(cudaDeviceGetDefaultMemPool(&pool_, index_));
  check(cudaMemPoolSetAttribute(pool_, cudaMemPoolAttrReleaseThreshold, &keep_all));
  check(cudaStreamCreateWithFlags(&stream_, cudaStreamNonBlocking));
}

Device::~Device() {
  cudaStreamSynchronize(stream_);
  cudaStreamDestroy(stream_);
  cudaMemPoolTrimTo(pool_, 0);
}

cudaStream_t Device::stream() const {
  check(cudaSetDevice(index_));
  return stream_;
}

void* Device::allocate(std::size_t bytes, Place place) {
  void* memory = nullptr;
  if (bytes == 0) return memory;
  const std::size_t asked = std::exchange(bytes, in_whole_words(bytes));
  if (place == Place::pinned_host) {
    check(cudaSetDevice(index_));
    check(cudaHostAlloc(&memory, bytes, cudaHostAllocMapped));
    return memory;
  }
  if (bytes > budget_ - used_) {
    throw Error(
        fmt::format("the {} is out of memory: another {} is needed, and {} of {} is in use. Use more GPUs, or the CPU",
                    properties_.name, describe_bytes(bytes), describe_bytes(used_), describe_bytes(budget_)),
        ErrorKind::device);
  }
  check(cudaMallocAsync(&memory, bytes, stream()));
  used_ += bytes;
  if (asked < bytes) zero(static_cast<char*>(memory) + asked, bytes - asked);  // so that no such word is partly unset
  return memory;
}

void Device::release(void* memory, std::size_t bytes, Place place) noexcept {
  if (memory == nullptr) return;
  if (place == Place::pinned_host) {
    cudaStreamSynchronize(stream_);  // a kernel may still be reading it
    cudaFreeHost(memory);
  } else {
    cudaFreeAsync(memory, stream_);
    used_ -= in_whole_words(bytes);
  }
}

void Device::copy(void* to, const void* from, std::size_t bytes) const {
  start_copy(to, from, bytes);
  if (bytes > 0) synchronize();
}

void Device::start_copy(void* to, const void* from, std::size_t bytes) const {
  if (bytes > 0) check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, stream()));
}

Grid Device::grid_for(std::size_t items) const {
  const auto threads =
      static_cast<unsigned>(std::clamp<std::size_t>(divide_up(items, kWarp) * kWarp, kWarp, full_grid_.threads));
  return {static_cast<unsigned>(std::clamp<std::size_t>(divide_up(items, threads), 1, full_grid_.blocks)), threads};
}

}  // namespace alhena::detail
