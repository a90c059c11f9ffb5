// Small pieces of CUDA code, each with one fault that can be switched on. nvcc compiles this file too.
#include "planted.hpp"

#include <cuda_runtime.h>

#include <cstdlib>
#include <cuda/atomic>

constexpr unsigned kThreads = 64;
constexpr unsigned kBlocks = 4;
constexpr unsigned kWholeWarp = ~0U;

// A template outside the unnamed namespace, as the product's kernels are.
template <class T>
__global__ void shared_overrun(unsigned* data, bool faulty) {
  __shared__ T tile[kThreads];
  T* slot = tile;
  slot[threadIdx.x + (faulty ? 1 : 0)] = 7;
  __syncthreads();
  if (blockIdx.x == 0) data[threadIdx.x] = tile[1];
}

namespace {

// Each kernel gets kThreads zeros, and when correct leaves a known value in the first.
using Kernel = void (*)(unsigned* data, bool faulty);

__global__ void global_overrun(unsigned* data, bool faulty) {
  if (blockIdx.x == 0) data[threadIdx.x + (faulty ? 1 : 0)] = 7;
}

__global__ void misaligned_load(unsigned* data, bool faulty) {
  const auto* vectors = reinterpret_cast<const uint4*>(data + (faulty ? 5 : 4));
  if (blockIdx.x == 0 && threadIdx.x == 0) data[0] = vectors->x + 7;
}

__global__ void missing_barrier(unsigned* data, bool faulty) {
  __shared__ unsigned tile[kThreads];
  tile[threadIdx.x] = blockIdx.x + 1;
  if (!faulty) __syncthreads();
  atomicAdd(data, tile[kThreads - 1 - threadIdx.x] == blockIdx.x + 1 ? 1U : 0U);
}

__global__ void missing_warp_barrier(unsigned* data, bool faulty) {
  __shared__ unsigned tile[kThreads];
  tile[threadIdx.x] = 1;
  if (!faulty) __syncwarp();
  atomicAdd(data, tile[threadIdx.x ^ 1]);
}

__device__ void count(unsigned* total, bool faulty) {
  if (faulty) {
    *total += 1;
  } else {
    atomicAdd(total, 1U);
  }
}

__global__ void race_in_block(unsigned* data, bool faulty) {
  if (blockIdx.x == 0) count(data, faulty);
}

__global__ void race_between_blocks(unsigned* data, bool faulty) {
  __syncthreads();
  if (threadIdx.x == 0) count(data, faulty);
}

__global__ void split_update(unsigned* data, bool faulty) {
  const cuda::atomic_ref<unsigned, cuda::thread_scope_device> total(*data);
  unsigned seen = total.load(cuda::memory_order_relaxed);
  if (faulty) return total.store(seen + 1, cuda::memory_order_relaxed);
  while (!total.compare_exchange_weak(seen, seen + 1, cuda::memory_order_relaxed)) continue;
}

__global__ void divergent_barrier(unsigned* data, bool faulty) {
  if (!faulty || threadIdx.x % 2 == 0) __syncthreads();
  atomicAdd(data, 1U);
}

__global__ void divergent_shuffle(unsigned* data, bool faulty) {
  if (threadIdx.x % 32 < 16) atomicAdd(data, __shfl_sync(faulty ? kWholeWarp : 0xffffU, 2U, 0));
}

struct View {
  char tag;
  unsigned* data;
};

__global__ void write_seven(View view) { *view.data = 7; }

void check(cudaError_t error) {
  if (error != cudaSuccess) std::abort();
}

// A stream, kThreads zeros on the card, and a pinned word for the answer.
struct Bench {
  Bench() {
    check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    check(cudaMallocHost(&answer, sizeof *answer));
    check(cudaMalloc(&data, kThreads * sizeof *data));
    check(cudaMemsetAsync(data, 0, kThreads * sizeof *data, stream));
  }

  void write_seven_to(unsigned* target) const {
    const cudaLaunchConfig_t config{1, 1, 0, stream};
    check(cudaLaunchKernelEx(&config, write_seven, View{'v', target}));
  }

  unsigned fetch(cudaStream_t on, bool waits = true) const {
    check(cudaMemcpyAsync(answer, data, sizeof *answer, cudaMemcpyDeviceToHost, on));
    if (waits) check(cudaStreamSynchronize(on));
    return *answer;
  }

  cudaStream_t stream = nullptr;
  unsigned* data = nullptr;
  unsigned* answer = nullptr;
};

template <Kernel kKernel, unsigned kExpected>
bool run_kernel(const Bench& bench, bool faulty) {
  const cudaLaunchConfig_t config{kBlocks, kThreads, 0, bench.stream};
  check(cudaLaunchKernelEx(&config, kKernel, bench.data, faulty));
  return bench.fetch(bench.stream) == kExpected;
}

bool host_reads_device(const Bench& bench, bool faulty) {
  const unsigned fetched = bench.fetch(bench.stream);
  return (faulty ? *bench.data : fetched) == 0;
}

bool host_pointer(const Bench& bench, bool faulty) {
  unsigned pageable = 0;
  unsigned* target = faulty ? &pageable : bench.answer;
  bench.write_seven_to(target);
  check(cudaStreamSynchronize(bench.stream));
  return *target == 7;
}

bool use_after_free(const Bench& bench, bool faulty) {
  if (faulty) check(cudaFreeAsync(bench.data, bench.stream));
  bench.write_seven_to(bench.data);
  check(cudaStreamSynchronize(bench.stream));
  return bench.fetch(bench.stream) == 7;
}

bool missing_stream_wait(const Bench& bench, bool faulty) {
  bench.write_seven_to(bench.data);
  return bench.fetch(bench.stream, !faulty) == 7;
}

bool missing_event_wait(const Bench& bench, bool faulty) {
  cudaEvent_t written = nullptr;
  check(cudaEventCreate(&written));
  bench.write_seven_to(bench.data);
  check(cudaEventRecord(written, bench.stream));
  if (!faulty) check(cudaStreamWaitEvent(nullptr, written));
  return bench.fetch(nullptr) == 7;
}

struct Piece {
  std::string_view name;
  bool (*run)(const Bench& bench, bool faulty);
};

const Piece kPieces[] = {
    {"global_overrun", run_kernel<global_overrun, 7>},
    {"shared_overrun", run_kernel<shared_overrun<unsigned>, 7>},
    {"misaligned_load", run_kernel<misaligned_load, 7>},
    {"missing_barrier", run_kernel<missing_barrier, kBlocks * kThreads>},
    {"missing_warp_barrier", run_kernel<missing_warp_barrier, kBlocks * kThreads>},
    {"race_in_block", run_kernel<race_in_block, kThreads>},
    {"race_between_blocks", run_kernel<race_between_blocks, kBlocks>},
    {"split_update", run_kernel<split_update, kBlocks * kThreads>},
    {"divergent_barrier", run_kernel<divergent_barrier, kBlocks * kThreads>},
    {"divergent_shuffle", run_kernel<divergent_shuffle, kBlocks * kThreads>},
    {"host_reads_device", host_reads_device},
    {"host_pointer", host_pointer},
    {"use_after_free", use_after_free},
    {"missing_stream_wait", missing_stream_wait},
    {"missing_event_wait", missing_event_wait},
};

}  // namespace

bool gives_right_answer(std::string_view name, bool faulty) {
  for (const Piece& piece : kPieces) {
    if (piece.name == name) return piece.run(Bench(), faulty);
  }
  std::abort();
}
