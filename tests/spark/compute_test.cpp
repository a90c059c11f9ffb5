// Which device a Spark task's graph runs on. The Spark tests cannot show that, as their GPU is a placeholder.
#include "spark/native/compute.hpp"

#include <gmock/gmock.h>

#include <emulator.hpp>

#include "alhena/core/base/error.hpp"
#include "alhena/gpu/inventory.hpp"

namespace alhena::spark::detail {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pointwise;
using testing::ThrowsMessage;

// 0 and 1 point to each other, and 2 to 3, which is a sink.
EdgeList two_pairs() {
  const std::vector<alhena::detail::StoredEdge> edges{{0, 1}, {1, 0}, {2, 3}};
  return {4, HostArray<alhena::detail::StoredEdge>(edges)};
}

std::vector<double> values_of(const Answer& answer) { return {answer.values.begin(), answer.values.end()}; }

class SparkTask : public testing::Test {
 protected:
  void SetUp() override {
    emulator::settings() = {.cards = 3};
    emulator::counters() = {};
  }

  static void expect_cpu_or_error(const std::string& gpu, const std::string& reason) {
    const Answer answer = compute(two_pairs(), {}, {.threads = 3, .gpu = gpu});
    EXPECT_THAT(values_of(answer), ElementsAre(0, 0, 2, 2));
    EXPECT_EQ(answer.device, "3 CPU threads");
    EXPECT_THAT(answer.warning, HasSubstr(reason));
    EXPECT_THAT([&] { compute(two_pairs(), {}, {.gpu = gpu, .needs_gpu = true}); },
                ThrowsMessage<Error>(HasSubstr(reason)));
  }
};

TEST_F(SparkTask, RunsOnTheCardWithItsNumber) {
  const Answer answer = compute(two_pairs(), {}, {.gpu = "2"});
  EXPECT_THAT(values_of(answer), ElementsAre(0, 0, 2, 2));
  EXPECT_EQ(answer.device, "GPU 2 (emulated GPU)");
  EXPECT_GT(emulator::counters().bytes_to_device, 0U);
  EXPECT_EQ(emulator::device_bytes(), 0U);
}

TEST_F(SparkTask, RunsOnTheCardWithItsUuid) {
  std::string uuid = alhena::detail::visible_cards()[1];
  for (const int at : {20, 16, 12, 8}) uuid.insert(at, "-");
  EXPECT_EQ(compute(two_pairs(), {}, {.gpu = "GPU-" + uuid}).device, "GPU 1 (emulated GPU)");
}

TEST_F(SparkTask, RanksOnACardInBothPrecisions) {
  // With damping 1/2 and teleport t: the pair has 2t each, 2 has t, 3 has 3t/2, and all sum to 1.
  const std::vector<double> expected{4.0 / 13, 4.0 / 13, 2.0 / 13, 3.0 / 13};
  for (const bool single : {false, true}) {
    const Answer answer = compute(
        two_pairs(), {"pagerank", {{"damping", 0.5}, {"iterations", 40}, {"precision", single ? "single" : "double"}}},
        {.gpu = "0"});
    EXPECT_THAT(values_of(answer), Pointwise(DoubleNear(single ? 1e-6 : 1e-11), expected));
    EXPECT_EQ(static_cast<float>(answer.values[0]) == answer.values[0], single);
  }
}

TEST_F(SparkTask, LeavesAloneTheCardsThatItWasNotGiven) {
  EXPECT_EQ(compute(two_pairs(), {}, {.threads = 1}).device, "1 CPU thread");
  EXPECT_THAT([] { compute(two_pairs(), {}, {.needs_gpu = true}); }, ThrowsMessage<Error>(HasSubstr("no GPU")));
  for (const char* address : {"3", "-1", "1x", "GPU-0"}) expect_cpu_or_error(address, "nor a number below 3");
  EXPECT_EQ(emulator::counters().launches, 0U);
}

TEST_F(SparkTask, FallsBackWithNoDriver) {
  emulator::settings().driver = emulator::Driver::kNone;
  expect_cpu_or_error("0", "no NVIDIA driver");
}

TEST_F(SparkTask, FallsBackFromACardThatIsTooSmall) {
  emulator::settings().card_bytes = 32 << 10;
  expect_cpu_or_error("0", "the vertex state needs");
}

TEST_F(SparkTask, FreesTheCardWhenItIsKilled) {
  const Task task{.gpu = "0", .after_round = [] { throw Error("killed"); }};
  EXPECT_THAT([&] { compute(two_pairs(), {"pagerank"}, task); }, ThrowsMessage<Error>("killed"));
  EXPECT_EQ(emulator::device_bytes(), 0U);
}

}  // namespace
}  // namespace alhena::spark::detail
