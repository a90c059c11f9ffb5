// Makes graphs to try and to measure things on.
#include <string>

#include "alhena/app/graph_output.hpp"
#include "alhena/app/program.hpp"
#include "datasets/events/generate_events.hpp"
#include "datasets/graph_models.hpp"

namespace {

using namespace alhena;

constexpr app::About kAbout{"generate", "kronecker|uniform|grid|web --scale S --output FILE [options]",
                            "Makes a random directed graph of 2^S vertices, with no loops or parallel edges.\n"
                            "  kronecker  Graph500's skewed model: about 16 edges a vertex, with shuffled ids\n"
                            "  uniform    about 16 edges a vertex, between any two\n"
                            "  grid       a lattice that keeps 70% of its links, each both ways\n"
                            "  web        about 16 edges a vertex, most of them within sites of neighbouring ids\n"
                            "For GitHub event logs, see generate events --help.",
                            "datasets/generate kronecker --scale 20 --output graph.dat"};

int generate_graph(int argc, char** argv) {
  std::string model;
  datasets::GraphRecipe recipe;
  app::detail::GraphOutput output;
  const auto declare = [&](app::Options& options) {
    const auto set_scale = [&](const std::string& given) {
      recipe.scale = static_cast<unsigned>(app::parse_count(given, 1, datasets::kMaxScale));
    };
    options.argument("the kind of graph", model);
    options.value("scale", "S", set_scale, "make 2^S vertices");
    options.output("output", "FILE", output.path, "where to write the graph; an ending such as .csv names its format");
    options.flag("weighted", recipe.weighted, "give each edge a whole weight from 1 to 255");
    options.count("seed", "N", recipe.seed, 0, "the same seed gives the same file (1)");
    output.declare_format(options);
    options.check([&] {
      recipe.model =
          static_cast<datasets::GraphModel>(app::parse_choice(model, {"kronecker", "uniform", "grid", "web"}));
      if (recipe.scale == 0) throw app::UsageError("--scale is missing");
      if (output.path.empty()) throw app::UsageError("--output is missing");
      using enum detail::OutputFormat;
      recipe.weighted |= output.format == gemini_weighted;
      if (recipe.weighted && output.format == gemini) output.format = gemini_weighted;
    });
  };
  return app::run_program(argc, argv, kAbout, declare, [&](const Communicator& communicator, app::Console& console) {
    output.prepare(communicator, console);
    console.progress("drawing edges", -1);
    const auto graph = datasets::generate_graph(communicator, recipe);
    console.progress("writing", -1);
    output.write(communicator, console, *graph);
  });
}

}  // namespace

int main(int argc, char** argv) {
  const bool wants_events = argc > 1 && std::string(argv[1]) == "events";
  return wants_events ? datasets::generate_events(argc, argv) : generate_graph(argc, argv);
}
