// Writes a graph again in another format.
#include <fmt/format.h>

#include <string>

#include "alhena/app/graph_output.hpp"
#include "alhena/app/input_options.hpp"
#include "alhena/app/program.hpp"
#include "alhena/core/graph/open_graph.hpp"

int main(int argc, char** argv) {
  using namespace alhena;
  constexpr app::About kAbout{
      "convert", "IN OUT [options]",
      "Writes a graph again in another format. Alhena's own loads fastest, and keeps labels, weights and direction.\n"
      "Text lists unlinked vertices in OUT.vertices. Gemini's formats list the labels in OUT.labels.",
      "preprocess/convert edges.csv graph.dat --undirected"};
  std::string input;
  ReadOptions read;
  app::detail::GraphOutput output;
  const auto declare = [&](app::Options& options) {
    options.argument("IN", input);
    options.argument("OUT", output.path);
    output.declare_format(options);
    app::detail::declare_input_options(options, read);
  };
  return app::run_program(argc, argv, kAbout, declare, [&](const Communicator& communicator, app::Console& console) {
    output.prepare(communicator, console);
    console.progress("reading", -1);
    const auto graph = alhena::detail::open_graph(communicator, input, read);
    for (const std::string& warning : graph->info().warnings) console.warn(warning);
    if (!graph->info().weight_origin.empty()) {
      console.describe(fmt::format("Read {}, with weights from {}", app::printable(input),
                                   app::printable(graph->info().weight_origin)));
    }
    console.progress("writing", -1);
    output.write(communicator, console, *graph);
  });
}
