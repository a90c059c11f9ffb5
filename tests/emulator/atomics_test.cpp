// The CUDA back end's atomic operations give what one thread would, for numbers of every size and sign.
#include "alhena/gpu/kernels/atomics.hpp"

#include <gmock/gmock.h>

#include <array>
#include <cstdint>
#include <limits>

namespace alhena::detail {
namespace {

constexpr unsigned kThreads = 64;

// Four cells, so that narrow ones share a word.
template <class T>
using Cells = std::array<T, 4>;

template <class T>
Cells<T> after(void (*kernel)(T*), const Cells<T>& before) {
  Cells<T>* cells = nullptr;
  EXPECT_EQ(cudaMallocHost(&cells, sizeof *cells), cudaSuccess);
  *cells = before;
  const cudaLaunchConfig_t config{2, kThreads / 2};
  EXPECT_EQ(cudaLaunchKernelEx(&config, kernel, cells->data()), cudaSuccess);
  EXPECT_EQ(cudaDeviceSynchronize(), cudaSuccess);
  const Cells<T> result = *cells;
  EXPECT_EQ(cudaFreeHost(cells), cudaSuccess);
  return result;
}

int thread() { return static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x); }

template <class T>
class EveryNumber : public testing::Test {};
using Numbers = testing::Types<std::int8_t, std::uint16_t, int, std::uint64_t, float, double>;
TYPED_TEST_SUITE(EveryNumber, Numbers);

TYPED_TEST(EveryNumber, AddsWithoutLossOrCarryIntoANeighbour) {
  using T = TypeParam;
  const auto add = [](T* cells) { DeviceAtomics::add(cells[thread() % 3], T{2}); };
  EXPECT_THAT(after<T>(add, {static_cast<T>(-4), 0, 1, 7}), testing::ElementsAre(40, 42, 43, 7));
}

TYPED_TEST(EveryNumber, IsSwappedByExactlyOneOfManyThreads) {
  using T = TypeParam;
  const auto claim = [](T* cells) {
    T expected = 5;
    if (DeviceAtomics::compare_exchange(cells[0], expected, T{6}) || expected != 6) DeviceAtomics::add(cells[1], T{1});
    if (DeviceAtomics::exchange(cells[2], T{9}) == 8) DeviceAtomics::add(cells[3], T{1});
  };
  EXPECT_THAT(after<T>(claim, {5, 0, 8, 0}), testing::ElementsAre(6, 1, 9, 1));
}

template <class T>
class SignedNumber : public testing::Test {};
using SignedNumbers = testing::Types<int, std::int64_t, float, double>;
TYPED_TEST_SUITE(SignedNumber, SignedNumbers);

TYPED_TEST(SignedNumber, KeepsTheLeastAndTheGreatestOnEitherSideOfZero) {
  using T = TypeParam;
  const auto keep = [](T* cells) {
    DeviceAtomics::lower(cells[0], static_cast<T>(thread()) + 3);
    DeviceAtomics::lower(cells[1], static_cast<T>(thread()) - 30);
    DeviceAtomics::raise(cells[2], -static_cast<T>(thread()) - 3);
    DeviceAtomics::raise(cells[3], static_cast<T>(thread()) - 30);
  };
  EXPECT_THAT(after<T>(keep, {100, 100, -100, -100}), testing::ElementsAre(3, -30, -3, 33));
}

TEST(UnsignedNumber, IsComparedWithNoSign) {
  constexpr std::uint64_t kMost = std::numeric_limits<std::uint64_t>::max();
  const auto keep = [](std::uint64_t* cells) {
    DeviceAtomics::lower<std::uint64_t>(cells[0], thread() + 3);
    DeviceAtomics::raise<std::uint64_t>(cells[1], kMost - thread());
  };
  EXPECT_THAT(after<std::uint64_t>(keep, {kMost, 1, 0, 0}), testing::ElementsAre(3, kMost, 0, 0));
}

}  // namespace
}  // namespace alhena::detail
