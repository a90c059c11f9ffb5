// The emulator answers as CUDA's documentation says that a card does.
#include <cuda_runtime.h>
#include <gmock/gmock.h>

#include <array>
#include <cstdlib>
#include <cstring>
#include <cub/device/device_scan.cuh>
#include <emulator.hpp>
#include <vector>

namespace alhena::emulator {
namespace {

using testing::Each;
using testing::ElementsAre;

constexpr unsigned kCount = 64;
constexpr std::size_t kBytes = kCount * sizeof(int);

// Every test starts with the default machine, and kCount zeros on the card.
class Runtime : public testing::Test {
 protected:
  void SetUp() override {
    unsetenv("CUDA_VISIBLE_DEVICES");
    settings() = {};
    ASSERT_EQ(cudaSetDevice(0), cudaSuccess);
    ASSERT_EQ(cudaMalloc(&data, kBytes), cudaSuccess);
    ASSERT_EQ(cudaMemset(data, 0, kBytes), cudaSuccess);
    cudaGetLastError();
    counters() = {};
  }

  void TearDown() override {
    settings() = {};
    unsetenv("CUDA_VISIBLE_DEVICES");
    EXPECT_EQ(cudaFree(data), cudaSuccess);
  }

  std::vector<int> fetch(std::size_t count = kCount) const {
    std::vector<int> values(count);
    EXPECT_EQ(cudaMemcpy(values.data(), data, count * sizeof(int), cudaMemcpyDeviceToHost), cudaSuccess);
    return values;
  }

  std::vector<int> run(void (*kernel)(int*), dim3 grid, dim3 block, std::size_t results = kCount) const {
    const cudaLaunchConfig_t config{grid, block};
    EXPECT_EQ(cudaMemset(data, 0, kBytes), cudaSuccess);
    EXPECT_EQ(cudaLaunchKernelEx(&config, kernel, data), cudaSuccess);
    return fetch(results);
  }

  int* data = nullptr;
};

template <class T>
__global__ void ignore(T /*argument*/) {}

template <class T>
cudaError_t launch_with(const T& argument, dim3 grid = 1, dim3 block = 1) {
  const cudaLaunchConfig_t config{grid, block};
  return cudaLaunchKernelEx(&config, ignore<T>, argument);
}

TEST_F(Runtime, RunsEachThreadOfAGridOnce) {
  const auto mark = [](int* out) {
    const unsigned block = blockIdx.y * gridDim.x + blockIdx.x;
    out[block * 16 + (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x] += 1;
  };
  EXPECT_THAT(run(mark, {2, 2}, {4, 2, 2}), Each(1));
}

TEST_F(Runtime, TakesTurnsInTheChosenOrder) {
  const auto queue = [](int* out) { out[1 + out[0]++] = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x); };
  settings().order = Order::kForward;
  EXPECT_THAT(run(queue, 2, 2, 5), ElementsAre(4, 0, 1, 2, 3));
  settings().order = Order::kReverse;
  EXPECT_THAT(run(queue, 2, 2, 5), ElementsAre(4, 3, 2, 1, 0));
  settings() = {.seed = 5};
  const std::vector<int> first = run(queue, 3, 20);
  EXPECT_NE(run(queue, 3, 20), first);
  settings().seed = 5;
  EXPECT_EQ(run(queue, 3, 20), first);
}

TEST_F(Runtime, ShufflesAndVotesWithinGroupsOfLanes) {
  const auto in_eight = [this](void (*kernel)(int*)) { return run(kernel, 1, 8, 8); };
  EXPECT_THAT(in_eight([](int* out) { out[threadIdx.x] = __shfl_sync(0xff, threadIdx.x, 5, 4); }),
              ElementsAre(1, 1, 1, 1, 5, 5, 5, 5));
  EXPECT_THAT(in_eight([](int* out) { out[threadIdx.x] = __shfl_up_sync(0xff, threadIdx.x, 1, 4); }),
              ElementsAre(0, 0, 1, 2, 4, 4, 5, 6));
  EXPECT_THAT(in_eight([](int* out) { out[threadIdx.x] = __shfl_down_sync(0xff, threadIdx.x, 2, 4); }),
              ElementsAre(2, 3, 2, 3, 6, 7, 6, 7));
  EXPECT_THAT(in_eight([](int* out) { out[threadIdx.x] = __shfl_xor_sync(0xff, threadIdx.x, 5, 4); }),
              ElementsAre(0, 1, 2, 3, 1, 0, 3, 2));
  EXPECT_THAT(in_eight([](int* out) { out[threadIdx.x] = __ballot_sync(threadIdx.x < 2 ? 3 : 0xfc, threadIdx.x % 2); }),
              ElementsAre(2, 2, 0xa8, 0xa8, 0xa8, 0xa8, 0xa8, 0xa8));
  const auto vote = [](int* out) {
    const int any = __any_sync(~0U, threadIdx.x < 40);
    out[threadIdx.x / 32] = 10 * any + __all_sync(~0U, threadIdx.x < 40);
  };
  EXPECT_THAT(run(vote, 1, 96, 3), ElementsAre(11, 10, 0));
}

TEST_F(Runtime, CombinesWithAtomicsOfEverySize) {
  struct Totals {
    double sum = 0;
    float least = 9;
    std::uint64_t bits = 0;
    unsigned claimed = 0;
    unsigned winners = 0;
  };
  void (*combine)(Totals*) = [](Totals* out) {
    cuda::atomic_ref<double, cuda::thread_scope_device>(out->sum).fetch_add(0.5);
    cuda::atomic_ref<float>(out->least).fetch_min(3.0F - static_cast<float>(threadIdx.x));
    cuda::atomic_ref<std::uint64_t>(out->bits).fetch_or(1U << threadIdx.x);
    if (cuda::atomic_ref<unsigned>(out->claimed).exchange(1) == 0) atomicAdd(&out->winners, 1U);
  };
  Totals* totals = nullptr;
  ASSERT_EQ(cudaMallocHost(&totals, sizeof(Totals)), cudaSuccess);
  *totals = {};
  const cudaLaunchConfig_t config{3, 10};
  EXPECT_EQ(cudaLaunchKernelEx(&config, combine, totals), cudaSuccess);
  EXPECT_EQ(cudaDeviceSynchronize(), cudaSuccess);
  EXPECT_THAT(*totals, testing::FieldsAre(15.0, -6.0F, 0x3ff, 1, 1));
  EXPECT_EQ(cudaFreeHost(totals), cudaSuccess);
}

TEST_F(Runtime, CountsLaunchesFillsCopiesAndWaits) {
  int value = 0;
  EXPECT_EQ(launch_with(0), cudaSuccess);
  for (int i = 0; i < 2; ++i) EXPECT_EQ(cudaMemsetAsync(data, 0, kBytes), cudaSuccess);
  for (int i = 0; i < 3; ++i) EXPECT_EQ(cudaMemcpyAsync(&value, data, sizeof value, cudaMemcpyDefault), cudaSuccess);
  for (int i = 0; i < 4; ++i) EXPECT_EQ(cudaStreamSynchronize(nullptr), cudaSuccess);
  EXPECT_THAT((std::array{counters().launches, counters().fills, counters().copies, counters().waits}),
              ElementsAre(1, 2, 3, 4));
}

TEST_F(Runtime, RefusesLaunchesThatACardWould) {
  EXPECT_EQ(launch_with(0, 0, 1), cudaErrorInvalidConfiguration);
  EXPECT_EQ(launch_with(0, 1, 1025), cudaErrorInvalidConfiguration);
  EXPECT_EQ(launch_with(0, 1, {64, 32}), cudaErrorInvalidConfiguration);
  EXPECT_EQ(launch_with(std::array<char, 4097>{}), cudaErrorInvalidValue);
  EXPECT_EQ(launch_with(std::array<char, 4096>{}, 1, 1024), cudaSuccess);
  EXPECT_EQ(cudaGetLastError(), cudaErrorInvalidValue);
  EXPECT_EQ(cudaGetLastError(), cudaSuccess);
  EXPECT_EQ(counters().launches, 1);
}

TEST_F(Runtime, SeesNoHostPointerInPaddingNumbersOrEnds) {
  struct Mixed {
    char tag;
    const int* null;
    const int* end;
    double real;
    std::uint64_t count;
  };
  Mixed mixed{'m', nullptr, data + kCount, 0.85, std::uint64_t{1} << 40};
  const void* on_stack = &mixed;
  std::memcpy(&mixed, &on_stack, sizeof on_stack);
  EXPECT_EQ(launch_with(mixed), cudaSuccess);
  mixed.end = static_cast<const int*>(on_stack);
  EXPECT_DEATH(launch_with(mixed), "pageable host memory");
}

TEST_F(Runtime, GivesGarbageUntilTheCardIsFull) {
  settings().card_bytes = 3 * kBytes;
  void* more = nullptr;
  EXPECT_EQ(cudaMalloc(&more, 2 * kBytes + 1), cudaErrorMemoryAllocation);
  for (int round = 0; round < 20; ++round) {
    ASSERT_EQ(cudaMallocAsync(&more, 2 * kBytes, nullptr), cudaSuccess);
    EXPECT_EQ(cudaMemcpy(data, more, kBytes, cudaMemcpyDeviceToDevice), cudaSuccess);
    EXPECT_EQ(cudaMemset(more, 0, 2 * kBytes), cudaSuccess);
    EXPECT_EQ(cudaFreeAsync(more, nullptr), cudaSuccess);
    EXPECT_THAT(fetch(), Each(testing::Ne(0)));
  }
  EXPECT_EQ(cudaFree(more), cudaErrorInvalidValue);
  EXPECT_EQ(counters().peak_device_bytes, 3 * kBytes);
  EXPECT_EQ(device_bytes(), kBytes);
}

TEST_F(Runtime, ChecksAndCountsCopies) {
  std::vector<int> host(kCount + 1, 3);
  EXPECT_EQ(cudaMemcpy(data, host.data(), kBytes, cudaMemcpyDeviceToHost), cudaErrorInvalidValue);
  EXPECT_EQ(cudaMemcpy(data, host.data(), kBytes + 1, cudaMemcpyHostToDevice), cudaErrorInvalidValue);
  EXPECT_EQ(cudaMemset(data + 1, 0, kBytes), cudaErrorInvalidValue);
  EXPECT_EQ(cudaMemset(host.data(), 0, 1), cudaErrorInvalidValue);
  EXPECT_EQ(cudaMemcpyAsync(data + 1, host.data(), sizeof(int), cudaMemcpyHostToDevice), cudaSuccess);
  host[0] = 4;  // pageable memory is free again as soon as the call returns
  EXPECT_THAT(fetch(3), ElementsAre(0, 3, 0));
  EXPECT_EQ(counters().bytes_to_device, sizeof(int));
  EXPECT_EQ(counters().bytes_to_host, 3 * sizeof(int));
}

TEST_F(Runtime, OnlyBlockingStreamsKeepStepWithTheDefaultOne) {
  for (const unsigned flags : {cudaStreamNonBlocking, cudaStreamDefault}) {
    cudaStream_t stream = nullptr;
    ASSERT_EQ(cudaStreamCreateWithFlags(&stream, flags), cudaSuccess);
    const int before = fetch(1)[0];
    const auto increment = [](void* counter) {
      const DeviceAccess access;
      ++*static_cast<int*>(counter);
    };
    EXPECT_EQ(cudaLaunchHostFunc(stream, increment, data), cudaSuccess);
    EXPECT_EQ(fetch(1)[0], flags == cudaStreamDefault ? before + 1 : before);
    EXPECT_EQ(cudaStreamDestroy(stream), cudaSuccess);
    EXPECT_EQ(fetch(1)[0], before + 1);
    EXPECT_EQ(cudaStreamSynchronize(stream), cudaErrorInvalidResourceHandle);
  }
}

TEST_F(Runtime, AnEventIsReadyAfterPollingAndNotBefore) {
  cudaEvent_t event = nullptr;
  float milliseconds = -1;
  ASSERT_EQ(cudaEventCreate(&event), cudaSuccess);
  EXPECT_EQ(cudaEventRecord(event), cudaSuccess);
  EXPECT_EQ(cudaEventElapsedTime(&milliseconds, event, event), cudaErrorNotReady);
  EXPECT_EQ(cudaEventQuery(event), cudaErrorNotReady);
  while (cudaEventQuery(event) == cudaErrorNotReady) continue;
  EXPECT_EQ(cudaStreamQuery(nullptr), cudaSuccess);
  EXPECT_EQ(cudaEventElapsedTime(&milliseconds, event, event), cudaSuccess);
  EXPECT_EQ(milliseconds, 0);
  EXPECT_EQ(cudaEventDestroy(event), cudaSuccess);
}

TEST_F(Runtime, ScansInTwoCalls) {
  run([](int* out) { out[threadIdx.x] = static_cast<int>(threadIdx.x) + 1; }, 1, 5);
  void* scratch = nullptr;
  std::size_t bytes = 0;
  EXPECT_EQ(cub::DeviceScan::ExclusiveSum(scratch, bytes, data, data, 5), cudaSuccess);
  ASSERT_EQ(cudaMalloc(&scratch, bytes), cudaSuccess);
  EXPECT_EQ(cub::DeviceScan::ExclusiveSum(scratch, bytes, data, data, 5), cudaSuccess);
  EXPECT_THAT(fetch(6), ElementsAre(0, 1, 3, 6, 10, 0));
  EXPECT_EQ(cudaFree(scratch), cudaSuccess);
}

std::string uuid_of(int device) {
  cudaDeviceProp properties{};
  EXPECT_EQ(cudaGetDeviceProperties(&properties, device), cudaSuccess);
  return {properties.uuid.bytes, sizeof properties.uuid.bytes};
}

TEST_F(Runtime, ShowsOnlyTheVisibleCards) {
  settings().cards = 3;
  const std::string third = uuid_of(2);
  EXPECT_NE(uuid_of(0), third);
  setenv("CUDA_VISIBLE_DEVICES", "2,0,7,1", 1);
  int count = 0;
  EXPECT_EQ(cudaGetDeviceCount(&count), cudaSuccess);
  EXPECT_EQ(count, 2);
  EXPECT_EQ(uuid_of(0), third);
  EXPECT_EQ(cudaSetDevice(2), cudaErrorInvalidDevice);
  EXPECT_DEATH(launch_with(data), "another card's memory");
  setenv("CUDA_VISIBLE_DEVICES", "", 1);
  EXPECT_EQ(cudaGetDeviceCount(&count), cudaErrorNoDevice);
}

TEST_F(Runtime, OnlyTheVersionTellsNoDriverFromAnOldOne) {
  for (const Driver driver : {Driver::kNone, Driver::kOld}) {
    settings().driver = driver;
    int count = -1;
    int version = -1;
    EXPECT_STREQ(cudaGetErrorName(cudaGetDeviceCount(&count)), "cudaErrorInsufficientDriver");
    EXPECT_EQ(count, -1);
    EXPECT_EQ(cudaDriverGetVersion(&version), cudaSuccess);
    EXPECT_EQ(version == 0, driver == Driver::kNone);
  }
}

}  // namespace
}  // namespace alhena::emulator
