// A build with no CUDA finds no card, so this is only for the linker.
#include "alhena/app/calibrate.hpp"
#include "alhena/core/base/error.hpp"

namespace alhena::app::detail {

template <>
double edges_per_second<Gpu>(const Communicator&, const GpuOptions&, unsigned) {
  throw Error("this build has no CUDA back end");
}

}  // namespace alhena::app::detail
