#include <gmock/gmock.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <random>
#include <vector>

#include "alhena/core/base/buckets.hpp"
#include "alhena/core/base/error.hpp"
#include "alhena/core/base/memory.hpp"
#include "alhena/core/base/memory_limit.hpp"
#include "alhena/core/base/parallel.hpp"
#include "tests/support/files.hpp"

namespace alhena::detail {
namespace {

using testing::Each;
using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr std::size_t kHugePage = std::size_t{2} << 20;
constexpr std::size_t kSizes[] = {0, 1, kItemsPerTask, kItemsPerTask + 1, 9 * kItemsPerTask + 7};

TEST(EvenShare, CoversAnyCountWithRunsThatDifferByAtMostOne) {
  for (const std::uint64_t count : {0UL, 1UL, 6UL, 1000UL, ~0UL}) {
    for (const std::uint64_t parts : {1, 3, 7, 4096}) {
      std::uint64_t next = 0;
      for (std::uint64_t part = 0; part < parts; ++part) {
        const IdRange share = even_share(count, part, parts);
        ASSERT_EQ(std::exchange(next, share.end), share.begin);
        ASSERT_LE(share.size() - count / parts, 1);
      }
      EXPECT_EQ(next, count);
    }
  }
}

TEST(HostArray, HoldsItsValuesOnEitherSideOfAHugePage) {
  for (const std::size_t size : {std::size_t{1}, kHugePage - 1, kHugePage, kHugePage + 1}) {
    HostArray<char> filled(size, 'x');
    const HostArray<char> copy{std::span<const char>(filled)};
    HostArray<char> moved(3);
    moved = std::move(filled);
    EXPECT_EQ(std::count(copy.begin(), copy.end(), 'x'), size);
    EXPECT_EQ(std::count(moved.begin(), moved.end(), 'x'), size);
    EXPECT_EQ(reinterpret_cast<std::uintptr_t>(moved.data()) % (size < kHugePage ? 64 : kHugePage), 0);
  }
  EXPECT_TRUE(HostArray<int>(0).empty());
}

TEST(Memory, SaysHowMuchItCouldNotGet) {
  constexpr std::size_t kTooMuch = std::size_t{1} << 60;
  EXPECT_THAT([] { return HostArray<char>(kTooMuch); }, ThrowsMessage<Error>(HasSubstr("another 1.0 EiB")));
  EXPECT_THAT([] { require_memory(kTooMuch, "the graph"); },
              ThrowsMessage<Error>(HasSubstr("the graph needs 1.0 EiB")));
  EXPECT_NO_THROW(require_memory(kHugePage, "the graph"));
}

// For a process in these control groups, with these files in /sys/fs/cgroup.
std::uint64_t allowed_in(const char* groups, const std::map<std::string, const char*>& files) {
  const test::Scratch root;
  const auto write = [&](const std::string& name, const char* content) {
    std::filesystem::create_directories((root.folder() / name).parent_path());
    root.write(name, content);
  };
  write("proc/self/cgroup", groups);
  for (const auto& [name, content] : files) write("sys/fs/cgroup/" + name, content);
  return allowed_bytes(root.folder());
}

TEST(Memory, HeedsTheLeastLimitOnItsControlGroupOrAbove) {
  EXPECT_EQ(allowed_in("0::/slurm/job/step/task\n", {{"slurm/job/step/task/memory.max", "max\n"},
                                                     {"slurm/job/step/memory.max", "8192\n"},
                                                     {"slurm/job/memory.max", "4096\n"},
                                                     {"slurm/other/memory.max", "1024\n"}}),
            4096);
  EXPECT_EQ(allowed_in("5:cpu,cpuacct:/other\n4:memory:/job/step\n0::/\n",
                       {{"memory/job/step/memory.limit_in_bytes", "4096\n"},
                        {"memory/job/memory.limit_in_bytes", "8192\n"},
                        {"memory/other/memory.limit_in_bytes", "1024\n"}}),
            4096);
}

TEST(Memory, HeedsTheLimitOfAContainerThatSeesOnlyItsOwnGroup) {
  EXPECT_EQ(allowed_in("0::/\n", {{"memory.max", "4096\n"}}), 4096);
  EXPECT_EQ(allowed_in("4:memory:/docker/3f2a\n", {{"memory/memory.limit_in_bytes", "4096\n"}}), 4096);
}

TEST(Memory, IsTheMachinesWhereNoGroupLimitsIt) {
  EXPECT_EQ(allowed_in("", {}), installed_bytes());
  EXPECT_EQ(allowed_in("0::/job\n", {{"job/memory.max", "max\n"}}), installed_bytes());
  EXPECT_EQ(allowed_in("4:memory:/\n", {{"memory/memory.limit_in_bytes", "9223372036854771712\n"}}), installed_bytes());
}

TEST(Memory, RefusesASizeThatWouldWrapAround) {
  EXPECT_THROW(HostArray<double>((std::size_t{1} << 61) + 1), Error);
  EXPECT_THROW(HostArray<char>(~std::size_t{0}), Error);
}

TEST(Memory, DescribesSizesInBinaryUnits) {
  EXPECT_EQ(describe_bytes(0), "0 B");
  EXPECT_EQ(describe_bytes(1023), "1023 B");
  EXPECT_EQ(describe_bytes(1536), "1.5 KiB");
  EXPECT_EQ(describe_bytes(~0UL), "16.0 EiB");
}

TEST(Parallel, VisitsEachItemOnce) {
  for (const std::size_t size : kSizes) {
    std::vector<int> visits(size);
    parallel_for(size, [&](std::size_t i) { visits.at(i) += thread_number() < thread_count() ? 1 : 100; });
    EXPECT_THAT(visits, Each(1));
  }
}

TEST(Parallel, NumbersThreadsFromZeroInsideTheCallersOwnRegion) {
  std::size_t numbers = 0;
#pragma omp parallel num_threads(3) reduction(+ : numbers)
  {
    omp_set_num_threads(1);
    parallel_tasks(1, [&](std::size_t) { numbers += thread_number(); });
  }
  EXPECT_EQ(numbers, 0);
}

TEST(Parallel, RethrowsTheEarliestTasksFailure) {
  const auto fail_from_17 = [](std::size_t task) {
    if (task >= 17) throw Error(std::to_string(task));
  };
  EXPECT_THAT([&] { parallel_tasks(100, fail_from_17); }, ThrowsMessage<Error>("17"));
}

TEST(Buckets, PlacesItemsAsAStableSortDoes) {
  constexpr std::size_t kBuckets = 12;
  std::mt19937 random(1);
  for (const std::size_t size : kSizes) {
    std::vector<std::size_t> keys(size);
    for (std::size_t& key : keys) key = random() % (kBuckets / 2) * 2;  // odd buckets stay empty
    std::vector<std::size_t> expected(size);
    std::iota(expected.begin(), expected.end(), 0);
    std::stable_sort(expected.begin(), expected.end(), [&](std::size_t a, std::size_t b) { return keys[a] < keys[b]; });

    Buckets buckets(size, kBuckets, [&](std::size_t i) { return keys[i]; });
    std::vector<std::size_t> placed(size);
    buckets.place([&](std::size_t i, std::size_t position) { placed.at(position) = i; });
    EXPECT_EQ(placed, expected);
    for (std::size_t key = 0; key < kBuckets; ++key) {
      EXPECT_EQ(buckets.size(key), std::count(keys.begin(), keys.end(), key));
    }
  }
}

}  // namespace
}  // namespace alhena::detail
