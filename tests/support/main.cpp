// The main function of every test program. It fails if any rank fails. A skipped test shows in CTest as a skip, and in
// CI as a failure.
#include <gtest/gtest.h>

#include <cstdio>
#include <cstdlib>

#include "alhena/app/launch.hpp"
#include "tests/support/world.hpp"

namespace {

constexpr int kSkipped = 77;
const alhena::Communicator* ranks = nullptr;

// Ranks other than the root print only their failures.
class FailurePrinter : public testing::EmptyTestEventListener {
  void OnTestPartResult(const testing::TestPartResult& result) override {
    if (!result.failed()) return;
    std::fprintf(stderr, "rank %d: %s:%d: %s\n", ranks->rank(), result.file_name(), result.line_number(),
                 result.message());
  }
};

}  // namespace

const alhena::Communicator& alhena::test::world() { return *ranks; }

int main(int argc, char** argv) {
  const alhena::app::detail::Launch launch;
  ranks = &launch.communicator();
  setenv("RC_PARAMS", "seed=1", 0);  // property tests draw the same cases on every rank and in every run
  testing::InitGoogleTest(&argc, argv);
  testing::UnitTest& tests = *testing::UnitTest::GetInstance();
  if (!ranks->is_root()) {
    delete tests.listeners().Release(tests.listeners().default_result_printer());
    tests.listeners().Append(new FailurePrinter);
  }
  if (ranks->any(RUN_ALL_TESTS() != 0)) return EXIT_FAILURE;
  if (!ranks->any(tests.skipped_test_count() > 0)) return EXIT_SUCCESS;
  if (std::getenv("CI") == nullptr) return kSkipped;
  std::fputs("Tests may not skip in CI.\n", stderr);
  return EXIT_FAILURE;
}
