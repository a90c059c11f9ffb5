// Writes a graph again in another format.
#include <fmt/format.h>

#include <filesystem>
#include <string>

#include "alhena/app/file_uses.hpp"
#include "alhena/app/graph_output.hpp"
#include "alhena/app/input_options.hpp"
#include "alhena/app/program.hpp"
#include "alhena/app/read_account.hpp"
#include "alhena/core/graph/open_graph.hpp"
#include "alhena/core/io/binary/alhena_file.hpp"

namespace {

using namespace alhena;

// Whether an Alhena file is written again with all that it has, so that it may take the input's place.
bool only_updates(const std::string& input, const ReadOptions& read, const app::detail::GraphOutput& output) {
  const bool is_changed =
      read.directed || read.unweighted || read.simplify || !read.vertex_file.empty() || !read.labels_file.empty();
  std::error_code absent;
  return !is_changed && output.destination().format == detail::OutputFormat::alhena &&
         !detail::is_stream(output.path) && std::filesystem::is_regular_file(input, absent) &&
         detail::looks_like_alhena(detail::InputFile(input));
}

}  // namespace

int main(int argc, char** argv) {
  constexpr app::About kAbout{
      "convert", "IN OUT [options]",
      "Writes a graph again, in the format that OUT's ending names: .tsv, .txt, .csv, .parquet, .arrow, .graphml or\n"
      ".gexf, perhaps with .gz or .zst. Any other gives Alhena's own, which loads fastest and keeps everything.\n"
      "An edge list has its unlinked vertices in OUT.vertices. Gemini's formats have the labels in OUT.labels.",
      "preprocess/convert edges.csv graph.dat --undirected"};
  std::string input;
  ReadOptions read;
  app::detail::GraphOutput output;
  const auto declare = [&](app::Options& options) {
    options.input("IN", input);
    options.output("OUT", output.path);
    output.declare_format(options);
    app::detail::declare_input_options(options, read);
    options.files([&](app::detail::FileUses& files) {
      if (only_updates(input, read, output)) files.inputs.erase(files.inputs.begin());
    });
  };
  return app::run_program(argc, argv, kAbout, declare, [&](const Communicator& communicator, app::Console& console) {
    output.prepare(communicator, console);
    console.progress("reading", -1);
    const auto graph = alhena::detail::open_graph(communicator, input, read);
    for (const std::string& warning : graph->info().warnings) console.warn(warning);
    const std::string& origin = graph->info().weight_origin;
    const std::string taken =
        (origin.empty() ? "" : ", with weights from " + origin) + app::detail::account_in_words(graph->info().account);
    if (!taken.empty()) console.describe(fmt::format("Read {}{}", graph->info().name, taken));
    console.progress("writing", -1);
    output.write(communicator, console, *graph);
  });
}
