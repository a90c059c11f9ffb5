#pragma once

#include <omp.h>

namespace alhena::test {

// Sets the number of threads while it lasts.
class Threads {
 public:
  explicit Threads(int count) { omp_set_num_threads(count); }
  ~Threads() { omp_set_num_threads(before_); }

 private:
  int before_ = omp_get_max_threads();
};

}  // namespace alhena::test
