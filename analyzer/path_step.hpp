#pragma once

#include <string>

namespace alhena {

// A vertex on a path.
struct PathStep {
  std::string label;
  double distance;  // from the path's first vertex
};

}  // namespace alhena
