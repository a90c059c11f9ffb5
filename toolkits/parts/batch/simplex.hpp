// The linear program that shares divisible jobs among devices, so that the busiest ends as soon as may be.
#pragma once

#include <vector>

#include "toolkits/parts/batch/relaxation.hpp"

namespace alhena::app::detail {

// Minimises T, where the portions of job j add up to counts[j], and no device has more than T of work. `work` is the
// time that a whole 1 of a job adds to a device. T is the bound, to about nine digits.
Relaxation balance(const Costs& work, const std::vector<double>& counts);

}  // namespace alhena::app::detail
