// Stands in for a static libfmt, which distributions leave out. The shared one would bring in the executor's libstdc++.
// Compiled without optimisation, this file keeps a copy of all that its functions reach: fmt's compiled part.
#define FMT_HEADER_ONLY
#include <fmt/format.h>

namespace alhena::spark::detail {

std::string keep_fmt(fmt::string_view pattern, fmt::format_args arguments) { return fmt::vformat(pattern, arguments); }

}  // namespace alhena::spark::detail
