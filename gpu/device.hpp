// One engine's hold on a card: its stream, its memory budget, copies and launches.
#pragma once

#include <cuda_runtime.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>

#include "alhena/gpu/options.hpp"

namespace alhena::detail {

// Throws Error unless the call succeeded.
void check(cudaError_t status);

cudaDeviceProp properties_of(int index);
std::string uuid_of(const cudaDeviceProp& properties);

// Where memory lies. Kernels can read both.
enum class Place { card, pinned_host };

inline constexpr unsigned kWarp = 32;

// An atomic operation on a byte works on the word around it, which must lie in the allocation. One of any other size
// costs the card a fill.
inline std::size_t in_whole_words(std::size_t bytes) { return divide_up(bytes, 4) * 4; }

struct Grid {
  unsigned blocks;
  unsigned threads;  // whole warps
};

// All work goes to one stream, in order, and the host waits for it only to `copy`.
class Device {
 public:
  explicit Device(const GpuOptions& options);
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;
  ~Device();

  const cudaDeviceProp& properties() const { return properties_; }

  // Also makes the card the calling thread's current one.
  cudaStream_t stream() const;
  void synchronize() const { check(cudaStreamSynchronize(stream())); }

  // Throws Error past the budget.
  void* allocate(std::size_t bytes, Place place);
  void release(void* memory, std::size_t bytes, Place place) noexcept;

  std::uint64_t budget() const { return budget_; }
  std::uint64_t used() const { return used_; }

  // Copies between any two kinds of memory, and waits until it is done.
  void copy(void* to, const void* from, std::size_t bytes) const;
  // The same from the card or from pageable memory, which is read at once, to the card, with no wait.
  void start_copy(void* to, const void* from, std::size_t bytes) const;
  void zero(void* memory, std::size_t bytes) const { check(cudaMemsetAsync(memory, 0, bytes, stream())); }

  // One thread for each item, up to what the card runs at once.
  Grid grid_for(std::size_t items) const;

  // The same, but no more blocks than the kernel's registers let run together. Threads stride over equal parts of the
  // work, so blocks that had to wait would make a second, mostly empty wave that is as long as the first.
  template <class... Parameters>
  Grid grid_for(std::size_t items, void (*kernel)(Parameters...)) const {
    Grid grid = grid_for(items);
    const auto processors = static_cast<unsigned>(properties_.multiProcessorCount);
    if (grid.blocks <= processors) return grid;
    int resident = 0;
    check(cudaSetDevice(index_));
    check(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&resident, kernel, static_cast<int>(grid.threads), 0));
    grid.blocks = std::min(grid.blocks, processors * std::max(resident, 1));
    return grid;
  }

  // Launches a kernel whose threads stride over `items`.
  template <class... Parameters, class... Arguments>
  void launch_over(std::size_t items, void (*kernel)(Parameters...), const Arguments&... arguments) const {
    launch(grid_for(items, kernel), kernel, arguments...);
  }

  template <class... Parameters, class... Arguments>
  void launch(Grid grid, void (*kernel)(Parameters...), const Arguments&... arguments) const {
    cudaLaunchConfig_t config{};
    config.gridDim = grid.blocks;
    config.blockDim = grid.threads;
    config.stream = stream();
    check(cudaLaunchKernelEx(&config, kernel, arguments...));
  }

 private:
  int index_;
  cudaDeviceProp properties_;
  Grid full_grid_;
  cudaStream_t stream_ = nullptr;
  cudaMemPool_t pool_ = nullptr;
  std::uint64_t budget_;
  std::uint64_t used_ = 0;
};

}  // namespace alhena::detail
