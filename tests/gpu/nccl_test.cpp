// The NCCL link, and the strict library that judges it. Every rank has an emulated card of its own.
#include <gmock/gmock.h>

#include <cstdlib>

#include "alhena/core/base/error.hpp"
#include "alhena/gpu/array.hpp"
#include "alhena/gpu/link.hpp"
#include "alhena/gpu/nccl_library.hpp"
#include "tests/engine/on_device.hpp"
#include "tests/gpu/strict_nccl.hpp"
#include "tests/support/world.hpp"

namespace alhena::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;
using Nccl = detail::NcclLibrary;

// Calls the library directly, to break its rules. Ranks 0 and 1 talk, and others look on.
class StrictLibrary : public testing::Test {
 protected:
  void TearDown() override {
    if (comm != nullptr) nccl.abort(comm);
  }

  // "" for success, and otherwise the reason for refusing.
  std::string verdict(Nccl::Result result) const {
    return result == Nccl::kSuccess || result == Nccl::kInProgress ? "" : nccl.error_string(result);
  }
  std::string open() {
    Nccl::Config config;
    return verdict(nccl.init_rank(&comm, world().size(), {}, world().rank(), &config));
  }
  void settle() const {
    for (Nccl::Result state = Nccl::kInProgress; state == Nccl::kInProgress;) nccl.get_async_error(comm, &state);
  }
  std::string send(std::size_t bytes) {
    return verdict(nccl.send(memory.data(), bytes, Nccl::kByteType, 1, comm, device->stream()));
  }
  std::string group(const std::vector<std::size_t>& sent, const std::vector<std::size_t>& received) {
    nccl.group_start();
    for (const std::size_t bytes : sent) {
      if (world().rank() == 0) send(bytes);
    }
    for (const std::size_t bytes : received) {
      if (world().rank() == 1) nccl.receive(memory.data(), bytes, Nccl::kByteType, 0, comm, device->stream());
    }
    std::string result = verdict(nccl.group_end());
    settle();
    device->synchronize();
    return result;
  }

  Nccl nccl{std::getenv("ALHENA_NCCL")};
  Nccl::Comm comm = nullptr;
  std::shared_ptr<detail::Device> device = std::make_shared<detail::Device>(GpuOptions{.card = card()});
  detail::DeviceArray<std::byte> memory{device, 8};
};

TEST_F(StrictLibrary, RefusesGroupsThatDoNotMatch) {
  EXPECT_EQ(open(), "");
  settle();
  EXPECT_EQ(group({4, 8, 0}, {4, 8, 0}), "");
  EXPECT_THAT(group({4}, {8}), HasSubstr("do not match")) << "unequal sizes";
  EXPECT_THAT(group({4, 8}, {8, 4}), HasSubstr("do not match")) << "another order";
  EXPECT_THAT(group({0}, {}), HasSubstr("do not match")) << "an empty message on one side";
  EXPECT_THAT(group({}, {4}), HasSubstr("do not match")) << "the send is left for another group";
}

TEST_F(StrictLibrary, RefusesCallsAtTheWrongTime) {
  EXPECT_EQ(open(), "");
  nccl.group_start();
  EXPECT_THAT(send(4), HasSubstr("in progress"));
  nccl.group_end();
  settle();
  EXPECT_THAT(send(4), HasSubstr("outside a group"));
  nccl.abort(comm);
  nccl.group_start();
  EXPECT_THAT(send(4), HasSubstr("aborted"));
  nccl.group_end();
  comm = nullptr;
}

TEST_F(StrictLibrary, RefusesToDestroyWhatIsNotQuiet) {
  EXPECT_EQ(open(), "");
  settle();
  EXPECT_THAT(verdict(nccl.destroy(comm)), HasSubstr("not quiet"));
  EXPECT_EQ(verdict(nccl.finalize(comm)), "");
  EXPECT_THAT(verdict(nccl.destroy(comm)), HasSubstr("not quiet"));
  settle();
  EXPECT_EQ(verdict(nccl.destroy(std::exchange(comm, nullptr))), "");
}

TEST_F(StrictLibrary, RefusesTwoRanksOnOneCard) {
  cudaSetDevice(0);
  EXPECT_EQ(open(), "two ranks on one GPU");
}

TestGraph complete_graph() {
  TestGraph complete{.vertices = 24};
  for (VertexId edge = 0; edge < 24 * 24; ++edge) complete.edges.push_back({edge / 24, edge % 24});
  return complete;
}

// Each rank sends its number to the next.
class NcclLink : public testing::Test {
 protected:
  void SetUp() override { strict_nccl() = {}; }
  void TearDown() override { strict_nccl().fault = NcclFault::none; }

  std::unique_ptr<detail::Link> open(const GpuOptions& options = {}) const {
    return open_link(world(), device, world().all_gather_text(detail::uuid_of(device->properties())), options);
  }
  std::unique_ptr<detail::Transfer> start_passing_on(detail::Link& link, detail::DeviceArray<int>& memory) const {
    const int ranks = world().size();
    detail::Sends sends(ranks);
    detail::Receives receives(ranks);
    sends[(world().rank() + 1) % ranks] = std::as_bytes(std::span(memory.data(), 1));
    receives[previous] = std::as_writable_bytes(std::span(memory.data() + 1, 1));
    return link.start(sends, receives);
  }
  int arrived_in(const detail::DeviceArray<int>& memory) const {
    int value = 0;
    device->copy(&value, memory.data() + 1, sizeof value);
    return value;
  }
  int pass_on(detail::Link& link) const {
    detail::DeviceArray<int> memory(device, std::span<const int>(std::vector{world().rank(), -1}));
    start_passing_on(link, memory)->wait();
    return arrived_in(memory);
  }

  int previous = (world().rank() + world().size() - 1) % world().size();
  std::shared_ptr<detail::Device> device = std::make_shared<detail::Device>(GpuOptions{.card = card()});
};

TEST_F(NcclLink, MovesValuesAndThenCloses) {
  EXPECT_EQ(pass_on(*open()), previous);
  EXPECT_EQ(strict_nccl().bytes_received, sizeof(int));
  EXPECT_EQ(strict_nccl().overlapped_groups, 0);
  EXPECT_EQ(strict_nccl().open_communicators, 0);
  EXPECT_EQ(strict_nccl().aborts, 0);
  EXPECT_EQ(strict_nccl().refusals, 0);
}

TEST_F(NcclLink, DeliversWhatIsStillTravellingBeforeItCloses) {
  detail::DeviceArray<int> memory(device, std::span<const int>(std::vector{world().rank(), -1}));
  start_passing_on(*open(), memory);
  EXPECT_EQ(arrived_in(memory), previous);
  EXPECT_EQ(strict_nccl().aborts, 0);
  EXPECT_EQ(strict_nccl().refusals, 0);
}

TEST_F(NcclLink, AbortsAnEndThatFailsOrHangs) {
  for (const NcclFault fault : {NcclFault::error, NcclFault::hang}) {
    strict_nccl() = {};
    auto link = open({.nccl_timeout_seconds = 0.5});
    strict_nccl().fault = fault;
    link.reset();
    EXPECT_EQ(strict_nccl().aborts, 1);
    EXPECT_EQ(strict_nccl().open_communicators, 0);
    EXPECT_EQ(strict_nccl().refusals, 0);
  }
}

TEST_F(NcclLink, WaitsForNobodyWhileAnExceptionUnwinds) {
  const auto fail_alone = [&] {
    const auto link = open();
    if (world().is_root()) throw Error("alone");
  };
  if (world().is_root()) {
    EXPECT_THROW(fail_alone(), Error);
  } else {
    fail_alone();
  }
  EXPECT_EQ(strict_nccl().aborts, world().is_root() ? 1 : 0);
  EXPECT_EQ(strict_nccl().open_communicators, 0);
}

TEST_F(NcclLink, EndsWithItsEngineAndNeedsNoBarrier) {
  Algorithms<Gpu>::pagerank(complete_graph(), {}, {.iterations = 1}, {});
  EXPECT_GT(strict_nccl().groups, 0);
  EXPECT_EQ(strict_nccl().open_communicators, 0);
  EXPECT_EQ(strict_nccl().aborts, 0);
  EXPECT_EQ(strict_nccl().refusals, 0);
}

TEST_F(NcclLink, GivesWayToMpiEverywhereIfOneRankLacksTheLibrary) {
  const auto link = open({.nccl_library = world().rank() == 1 ? "libnccl-missing.so" : ""});
  EXPECT_THAT(link->description(), HasSubstr("through pinned memory and MPI, as NCCL did not open"));
  EXPECT_EQ(pass_on(*link), previous);
  EXPECT_EQ(strict_nccl().groups, 0);
}

TEST_F(NcclLink, AbortsAfterAnAsynchronousErrorOrAtTheDeadline) {
  for (const auto& [fault, message] : {std::pair(NcclFault::error, "NCCL failed: a remote process exited"),
                                       std::pair(NcclFault::hang, "NCCL did not finish in 0.5 seconds")}) {
    strict_nccl().fault = fault;
    const auto link = open({.nccl_timeout_seconds = 0.5});
    EXPECT_THAT([&] { pass_on(*link); }, ThrowsMessage<Error>(HasSubstr(message)));
    EXPECT_EQ(strict_nccl().open_communicators, 0);
    EXPECT_THAT([&] { pass_on(*link); }, ThrowsMessage<Error>(HasSubstr("cannot be used again")));
  }
  EXPECT_EQ(strict_nccl().refusals, 0);
}

TEST_F(NcclLink, SweepsLocalEdgesWhileValuesTravel) {
  Algorithms<Gpu>::pagerank(complete_graph(), {}, {.iterations = 5}, {});
  EXPECT_EQ(strict_nccl().groups, 5);
  EXPECT_EQ(strict_nccl().overlapped_groups, 5);
}

}  // namespace
}  // namespace alhena::test
