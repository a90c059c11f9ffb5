// The emulator must catch each planted fault, and stay silent on the same code without it.
#include <gmock/gmock.h>

#include "tests/support/command.hpp"

namespace alhena::test {
namespace {

struct Fault {
  std::string name;
  std::string build;
  std::string report;
};

const Fault kFaults[] = {
    {"global_overrun", "emulator_asan", "AddressSanitizer: use-after-poison"},
    {"shared_overrun", "emulator_asan", "AddressSanitizer: global-buffer-overflow"},
    {"use_after_free", "emulator_asan", "AddressSanitizer: use-after-poison"},
    {"misaligned_load", "emulator_asan", "misaligned address"},
    {"missing_barrier", "emulator", "wrong answer"},
    {"missing_barrier", "emulator_tsan", "data race"},
    {"missing_warp_barrier", "emulator_tsan", "data race"},
    {"race_in_block", "emulator_tsan", "data race"},
    {"race_between_blocks", "emulator_tsan", "data race"},
    {"split_update", "emulator", "wrong answer"},
    {"divergent_barrier", "emulator", "divergent barrier"},
    {"divergent_shuffle", "emulator", "divergent warp"},
    {"host_reads_device", "emulator", "the host touched device memory"},
    {"host_reads_device", "emulator_asan", "the host touched device memory"},
    {"host_pointer", "emulator", "pageable host memory"},
    {"host_pointer", "emulator_asan", "pageable host memory"},
    {"host_pointer", "emulator_tsan", "pageable host memory"},
    {"missing_stream_wait", "emulator", "wrong answer"},
    {"missing_event_wait", "emulator", "wrong answer"},
};

std::string planted(const std::string& build) { return PLANTED_FOLDER "/planted_" + build; }

TEST(Emulator, CatchesEachPlantedFault) {
  for (const Fault& fault : kFaults) {
    const Outcome outcome = run({planted(fault.build), "faulty", fault.name});
    EXPECT_NE(outcome.status, 0) << fault.name << " under " << fault.build;
    EXPECT_THAT(outcome.err, testing::HasSubstr(fault.report)) << fault.name << " under " << fault.build;
  }
}

TEST(Emulator, PassesTheCorrectCodeInEveryBuildAndOrderAloneAndUnderMpi) {
  for (const char* build : {"emulator", "emulator_asan", "emulator_tsan"}) {
    for (const auto& [order, ranks] : {std::pair{"forward", 1}, {"reverse", 1}, {"random", 4}}) {
      Command command{"env", std::string("ALHENA_EMULATOR_ORDER=") + order, planted(build), "correct"};
      for (const Fault& fault : kFaults) command.push_back(fault.name);
      const Outcome outcome = run(command, ranks);
      EXPECT_EQ(outcome.status, 0) << build << ", " << order;
      EXPECT_EQ(outcome.err, "") << build << ", " << order;
    }
  }
}

}  // namespace
}  // namespace alhena::test
