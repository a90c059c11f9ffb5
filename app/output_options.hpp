// The option that overrides the format which an output's name chooses.
#pragma once

#include <optional>
#include <string>

#include "alhena/app/options.hpp"
#include "alhena/core/io/output/destination.hpp"

namespace alhena::app::detail {

// Declares --to, and refuses a `path` that the contents cannot be written to in its format.
void declare_output_format(Options& options, alhena::detail::Contents contents, const std::string& path,
                           std::optional<alhena::detail::OutputFormat>& format);

}  // namespace alhena::app::detail
