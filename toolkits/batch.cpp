#include "toolkits/parts/batch/batch.hpp"

#include "alhena/app/program.hpp"

using namespace alhena;

constexpr app::About kAbout{
    "batch", "NAME GRAPH... --output DIR [options]",
    "Runs the toolkit NAME on many graphs, each whole on one rank, and shares them out by the ranks' speed and "
    "memory.\n"
    "A GRAPH may be a folder. NAME may be the path of your own toolkit, and batch NAME --help adds its options.",
    "srun -n 8 toolkits/batch pagerank days/ --output ranks/ --series days.csv --report days.html"};

int main(int argc, char** argv) {
  app::detail::BatchSettings settings{.command = {argv, argv + argc}};
  return app::run_program(
      argc, argv, kAbout, [&](app::Options& options) { settings.declare(options, argc > 1 ? argv[1] : ""); },
      [&](const Communicator& communicator, app::Console& console) { run_batch(communicator, console, settings); });
}
