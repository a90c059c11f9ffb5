#include "alhena/core/base/error.hpp"
#include "alhena/gpu/inventory.hpp"

namespace alhena::detail {

constexpr const char* kReason = "this build has no CUDA back end. Build again with nvcc on the PATH";

std::vector<std::string> visible_cards() { throw Error(kReason); }

Card open_card(int) { throw Error(kReason); }

}  // namespace alhena::detail
