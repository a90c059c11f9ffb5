#include "alhena/app/graph_output.hpp"

#include <fmt/format.h>

#include "alhena/app/file_uses.hpp"
#include "alhena/app/output_options.hpp"
#include "alhena/core/graph/write_graph.hpp"
#include "alhena/core/io/bytes/file.hpp"

namespace alhena::app::detail {

using alhena::detail::Contents;
using alhena::detail::OutputFormat;

void GraphOutput::declare_format(Options& options) {
  declare_output_format(options, Contents::graph, path, format);
  options.files([this](FileUses& files) {
    if (!alhena::detail::is_stream(path)) files.outputs.push_back({"the graph's list", side_file_of(destination())});
  });
}

alhena::detail::Destination GraphOutput::destination() const { return destination_of(path, Contents::graph, format); }

void GraphOutput::prepare(const Communicator& communicator, Console& console) const {
  if (path == "-" || path == "/dev/stdout") console.reserve_output();
  communicator.agree([&] {
    if (communicator.is_root()) check_destination(destination());
  });
}

void GraphOutput::write(const Communicator& communicator, Console& console, alhena::detail::EdgeSource& source) const {
  const OutputFormat chosen = destination().format;
  const alhena::detail::WrittenGraph written = write_graph(communicator, destination(), source);
  for (const std::string& warning : written.warnings) console.warn(warning);
  const bool weighted = is_gemini(chosen) ? chosen == OutputFormat::gemini_weighted : source.info().data_bytes > 0;
  console.describe(fmt::format("Wrote {}: {}, {}, {}, {}", printable(path),
                               counted(written.vertices, "vertex", "vertices"), counted(written.records, "edge"),
                               is_gemini(chosen) || source.info().directed ? "directed" : "undirected",
                               weighted ? "weighted" : "unweighted"));
  if (!written.side_file.empty()) {
    console.describe(fmt::format("Wrote {}, for {}", printable(written.side_file),
                                 is_gemini(chosen) ? "--labels" : "--vertex-file"));
  }
  // Gemini's command lines need this number, and the file does not hold it.
  if (is_gemini(chosen)) console.print(fmt::format("vertices: {}", written.vertices));
}

}  // namespace alhena::app::detail
