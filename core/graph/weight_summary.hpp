#pragma once

#include "alhena/core/base/types.hpp"

namespace alhena {

// The weights of the whole graph. Where it has none, or no edges, all are 1.
struct WeightSummary {
  Weight least = 1;
  Weight greatest = 1;
  Weight mean = 1;
};

}  // namespace alhena
