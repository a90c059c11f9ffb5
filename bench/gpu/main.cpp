// Every built-in toolkit, and what gpu-check needs beside them, as one program. Apart, each would carry its own copy of
// the library and of CUDA's runtime.
#include <fmt/format.h>

#include <cstdio>
#include <string_view>

#include "alhena/analyzer/measure.hpp"
#include "alhena/app/builtin/toolkit.hpp"
#include "bench/gpu/commands.hpp"

namespace alhena::bench {
namespace {

// What makes a measure's run short, and its answer the same on any device; empty if the default does. HUB stands for a
// vertex that reaches most of the graph, and FAR for the last that it reaches.
std::string_view trial_value(const Measure& measure, const MeasureOption& option) {
  if (option.help.empty()) return "";
  if (option.name == "target") return "FAR";
  if (option.type == OptionType::vertex || option.type == OptionType::vertices) return "HUB";
  if (option.name == "iterations") return measure.name == "leiden" ? "1" : "10";  // each of its own is many rounds
  return option.name == "samples" && measure.option("source") == nullptr ? "8" : "";
}

// Prints each measure's name, and its options for a trial.
int list_measures() {
  for (const Measure* measure : measures()) {
    if (measure->option("values") != nullptr) continue;  // no command line can give those
    std::string line = measure->name;
    for (const MeasureOption& option : measure->options) {
      const std::string_view value = trial_value(*measure, option);
      if (!value.empty()) line += fmt::format(" --{} {}", option.name, value);
    }
    fmt::print("{}\n", line);
  }
  return 0;
}

int run_command(int argc, char** argv) {
  const std::string_view name = argc > 0 ? argv[0] : "";
  if (name == "list") return list_measures();
  if (name == "benchmark") return run_benchmark(argc, argv);
  if (name == "compare") return compare_answers(argc, argv);
  if (name == "openrank") return rank_one_month(argc, argv);
  for (const Measure* measure : measures()) {
    if (measure->name == name) return app::detail::run_builtin(argc, argv, name, measure->name + " graph.dat");
  }
  fmt::print(stderr, "Usage: builtin list|benchmark|compare|MEASURE [arguments]\n");
  return 2;
}

}  // namespace
}  // namespace alhena::bench

int main(int argc, char** argv) { return alhena::bench::run_command(argc - 1, argv + 1); }
