#include <gtest/gtest.h>

#include <set>

#include "alhena/analyzer/calibrate.hpp"

namespace alhena::app::detail {
namespace {

// A rank whose steps do 1,000 edges in a millisecond, but for those that stall for a minute.
double rate_with(const std::set<int>& stalls, double seconds_to_meet = 0) {
  double clock = 0;
  int steps = 0;
  const auto step = [&] {
    clock += stalls.contains(steps++) ? 60 : 1e-3;
    return 1000.0;
  };
  return alhena::detail::steady_rate(
      step, [&] { return clock; }, [&] { clock += seconds_to_meet; });
}

TEST(Calibration, IsUnmovedByAnyOneOrTwoStalls) {
  for (int first = 0; first < 160; ++first) {
    for (int second = first; second < 160; ++second) ASSERT_NEAR(rate_with({first, second}), 1e6, 1);
  }
}

TEST(Calibration, DoesNotCountTheWaitForAStalledRank) { EXPECT_NEAR(rate_with({}, 60), 1e6, 1); }

TEST(Calibration, BelievesARankThatIsAlwaysSlow) { EXPECT_NEAR(rate_with({0, 1, 2, 3, 4}), 1000.0 / 60, 1e-6); }

}  // namespace
}  // namespace alhena::app::detail
