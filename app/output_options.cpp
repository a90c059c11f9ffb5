#include "alhena/app/output_options.hpp"

#include <fmt/format.h>

#include <vector>

#include "alhena/core/base/wording.hpp"

namespace alhena::app::detail {

void declare_output_format(Options& options, alhena::detail::Contents contents, const std::string& path,
                           std::optional<alhena::detail::OutputFormat>& format) {
  using alhena::detail::OutputFormat;
  std::vector<std::string> names;
  for (const OutputFormat offered : formats_for(contents)) names.emplace_back(format_name(offered, contents));
  const auto set = [&format, contents, names](const std::string& given) {
    const bool is_text = given == "tsv" || given == "text";
    format = is_text ? OutputFormat::tsv : formats_for(contents)[parse_choice(given, names)];
  };
  options.value("to", "FORMAT", set, fmt::format("whatever the name, write {}", alhena::detail::joined(names)));
  options.check([&path, &format, contents] {
    try {
      destination_of(path, contents, format);
    } catch (const JobError& error) {
      throw UsageError(error.what());
    }
  });
}

}  // namespace alhena::app::detail
