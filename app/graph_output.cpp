#include "alhena/app/graph_output.hpp"

#include <fmt/format.h>

#include "alhena/core/graph/write_graph.hpp"
#include "alhena/core/io/bytes/file.hpp"

namespace alhena::app::detail {

void GraphOutput::declare_format(Options& options) {
  using enum GraphFormat;
  options.choice("to", format,
                 {{"alhena", alhena}, {"gemini", gemini}, {"gemini-weighted", gemini_weighted}, {"text", text}},
                 "the format to write (alhena)");
}

void GraphOutput::prepare(const Communicator& communicator, Console& console) const {
  if (path == "-" || path == "/dev/stdout") console.reserve_output();
  communicator.agree([&] {
    if (communicator.is_root()) alhena::detail::check_writable(path);
  });
}

void GraphOutput::write(const Communicator& communicator, Console& console, alhena::detail::EdgeSource& source) const {
  const alhena::detail::WrittenGraph written = write_graph(communicator, path, source, format);
  for (const std::string& warning : written.warnings) console.warn(warning);
  const bool is_gemini = format == GraphFormat::gemini || format == GraphFormat::gemini_weighted;
  const bool weighted = is_gemini ? format == GraphFormat::gemini_weighted : source.info().data_bytes > 0;
  console.describe(fmt::format("Wrote {}: {}, {}, {}, {}", printable(path),
                               counted(written.vertices, "vertex", "vertices"), counted(written.records, "edge"),
                               is_gemini || source.info().directed ? "directed" : "undirected",
                               weighted ? "weighted" : "unweighted"));
  if (!written.side_file.empty()) {
    console.describe(
        fmt::format("Wrote {}, for {}", printable(written.side_file), is_gemini ? "--labels" : "--vertex-file"));
  }
  // Gemini's command lines need this number, and the file does not hold it.
  if (is_gemini) console.print(fmt::format("vertices: {}", written.vertices));
}

}  // namespace alhena::app::detail
