#include "alhena/compat/prefetcher.hpp"

#include <gtest/gtest.h>

namespace alhena::detail::gemini {
namespace {

TEST(Trials, KeepToTheCheapestChoiceDespiteInterruptionsAndFollowAChange) {
  constexpr int kUses = 200'000;
  Trials trials(4);
  for (const std::size_t cheapest : {2, 0, 3}) {
    int right = 0;
    for (int use = 0; use < kUses; ++use) {
      const bool is_right = trials.choice() == cheapest;
      right += is_right ? 1 : 0;
      trials.is_trying() ? trials.record(use % 7 == 0 && is_right ? 1e6 : is_right ? 1 : 2) : trials.pass();
    }
    EXPECT_GT(right, 0.9 * kUses) << cheapest;
  }
}

TEST(Trials, SpendLittleOnChoicesThatCostFarMoreOrGainNextToNothing) {
  const std::array costs{1.0, 0.95, 30.0};
  constexpr int kUses = 500'000;
  Trials trials(costs.size());
  double total = 0;
  for (int use = 0; use < kUses; ++use) {
    total += costs.at(trials.choice());
    trials.is_trying() ? trials.record(costs.at(trials.choice())) : trials.pass();
  }
  EXPECT_NEAR(total / kUses, 1.01, 0.005);
}

}  // namespace
}  // namespace alhena::detail::gemini
