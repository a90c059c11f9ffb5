// The back end that this pass of a toolkit is for.
#pragma once

#include "alhena/analyzer/backend.hpp"

namespace alhena::app::detail {

using alhena::detail::Backend;

}  // namespace alhena::app::detail
