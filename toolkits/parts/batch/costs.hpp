// The scheduling problem: how long each job takes on each device.
#pragma once

#include <cstddef>
#include <limits>
#include <vector>

namespace alhena::app::detail {

// The cost of a job on a device that cannot hold it.
inline constexpr double kNever = std::numeric_limits<double>::infinity();

// Seconds, all above 0. Every job has a device that can hold it.
class Costs {
 public:
  Costs(std::size_t jobs, std::size_t devices) : devices_(devices), seconds_(jobs * devices, kNever) {}

  std::size_t jobs() const { return seconds_.size() / devices_; }
  std::size_t devices() const { return devices_; }
  double& operator()(std::size_t job, std::size_t device) { return seconds_[job * devices_ + device]; }
  double operator()(std::size_t job, std::size_t device) const { return seconds_[job * devices_ + device]; }

 private:
  std::size_t devices_;
  std::vector<double> seconds_;
};

// Jobs, or devices, by their numbers.
using Group = std::vector<std::size_t>;

}  // namespace alhena::app::detail
