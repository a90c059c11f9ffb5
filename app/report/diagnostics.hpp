// The end of a page, which is folded away: how the engine ran.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "alhena/app/report/page.hpp"
#include "alhena/app/stats.hpp"
#include "alhena/core/engine/loop.hpp"

namespace alhena::app::detail {

class Diagnostics {
 public:
  // `seconds` have passed since the computation began. Only the last loop is shown.
  void add_round(const Round& round, double seconds);

  // `card` is this rank's, if it used one. Collective.
  void show(Page& page, const Communicator& communicator, const Timings& timings,
            const std::optional<Card>& card) const;

 private:
  struct TimedRound {
    Round round;
    double seconds = 0;
  };

  void show_rounds(Page& page) const;

  std::vector<TimedRound> rounds_;  // every stride_-th, and the latest
  std::uint64_t stride_ = 1;
  double last_round_ended_ = 0;
};

}  // namespace alhena::app::detail
