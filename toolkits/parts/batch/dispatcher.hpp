// Decides what each device does next, as the batch runs. It reads no clock, so a simulation can drive it too.
#pragma once

#include <cstddef>
#include <deque>
#include <optional>
#include <vector>

#include "toolkits/parts/batch/costs.hpp"
#include "toolkits/parts/batch/plan.hpp"

namespace alhena::app::detail {

// Times are seconds from any one origin. The costs outlive it.
class Dispatcher {
 public:
  // First come, first served: a free device takes the first unstarted job that it can hold.
  explicit Dispatcher(const Costs& costs);

  // A device works through its queue. Then it takes from another's, where that would end the other's work sooner.
  Dispatcher(const Costs& costs, const Plan& plan);

  // The job that this free device now starts. If there is none, there may be one later.
  std::optional<std::size_t> start(std::size_t device, double now);

  // The time of a job that succeeded corrects the predictions.
  void finish(std::size_t device, double now, bool succeeded = true);

 private:
  struct Pace {
    double predicted = 0;
    double taken = 0;
  };
  struct Lane {
    std::deque<std::size_t> queue;
    double queued = 0;  // predicted seconds
    std::optional<std::size_t> running;
    double since = 0;
    Pace pace;
  };

  std::optional<std::size_t> take_first(std::size_t device);
  std::optional<std::size_t> take_from_another(std::size_t device, double now);
  std::size_t remove(std::size_t device, std::size_t place);
  double slowness(std::size_t device) const;
  double time_left(std::size_t device, double now) const;

  const Costs& costs_;
  std::deque<std::size_t> arrivals_;  // unstarted, if there is no plan
  std::vector<Lane> lanes_;
  Pace pace_;         // of all devices
  double trust_ = 0;  // the predicted seconds of evidence that a prediction is worth
};

}  // namespace alhena::app::detail
