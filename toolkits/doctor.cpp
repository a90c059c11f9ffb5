#include "toolkits/parts/doctor/doctor.hpp"

#include "alhena/app/program.hpp"

using namespace alhena;

constexpr app::About kAbout{
    .name = "doctor",
    .arguments = "[FILE] [options]",
    .summary =
        "Shows each rank's host, CPUs, NUMA nodes, memory, GPU, NCCL, clock and bandwidth, and whether it sees the\n"
        "same FILE as the others. Names the fix for what is wrong. Launch it exactly as you would the real job.",
    .example = "srun -N 2 toolkits/doctor graph.dat"};

int main(int argc, char** argv) {
  std::string file;
  bool is_argument = false;
  const auto declare = [&](app::Options& options) {
    options.text("file", "FILE", file, "an input that every rank should see");
    options.shorthand({.arguments = {{"FILE", "file"}}}, is_argument);
  };
  return app::run_program(argc, argv, kAbout, declare, [&](const Communicator& communicator, app::Console& console) {
    app::detail::examine_cluster(communicator, console, file);
  });
}
