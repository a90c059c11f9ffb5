#include "alhena/compat/prefetcher.hpp"

#include <gtest/gtest.h>

namespace alhena::detail::gemini {
namespace {

TEST(Trials, KeepToTheCheapestChoiceDespiteInterruptionsAndFollowAChange) {
  constexpr int kUses = 50'000;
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

}  // namespace
}  // namespace alhena::detail::gemini
