#include "alhena/core/base/error.hpp"
#include "toolkits/parts/doctor/gpu_trial.hpp"

namespace alhena::app::detail {

constexpr const char* kReason = "this build has no CUDA back end";

std::string nccl_version() { throw Error(kReason); }

std::string try_gpu_link(const Communicator&, const Card&) { throw Error(kReason); }

}  // namespace alhena::app::detail
