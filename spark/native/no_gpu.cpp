#include "alhena/core/base/error.hpp"
#include "spark/native/compute.hpp"

namespace alhena::spark::detail {

// Only the linker needs this, as a build with no CUDA opens no card.
HostArray<double> run_on_gpu(Graph<>, const GpuOptions&, const Question&, const Task&) {
  throw Error("this build has no CUDA back end");
}

}  // namespace alhena::spark::detail
