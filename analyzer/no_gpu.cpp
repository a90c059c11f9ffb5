// A build with no CUDA finds no card, so these run only if a caller makes one up.
#include "alhena/analyzer/calibrate.hpp"
#include "alhena/analyzer/runner.hpp"
#include "alhena/core/base/error.hpp"

namespace alhena::detail {

constexpr const char* kNoBackEnd = "this build has no CUDA back end";

template <>
double edges_per_second<Gpu>(const Communicator&, const GpuOptions&, unsigned) {
  throw Error(kNoBackEnd, ErrorKind::device);
}

template <>
std::unique_ptr<Runner> make_runner<Gpu>(const Graph<>&, const GpuOptions&) {
  throw Error(kNoBackEnd, ErrorKind::device);
}

}  // namespace alhena::detail
