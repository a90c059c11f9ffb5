// What each of the CPU's short cuts earns: a measure's computing time with that path closed, over that with all open.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "alhena/analyzer/analyzer.hpp"
#include "alhena/analyzer/catalogue.hpp"
#include "alhena/app/program.hpp"
#include "alhena/core/base/stopwatch.hpp"
#include "alhena/core/graph/graph.hpp"

namespace {

using alhena::detail::Path;

struct Row {
  alhena::Communicator communicator;
  std::string graph;
  std::string measure;
  alhena::MeasureOptions options;

  alhena::Analyzer load(const alhena::detail::Paths& paths) const {
    alhena::ReadOptions reading;
    const alhena::Layouts layouts = alhena::detail::plan_reading(alhena::detail::demands_of({&measure, 1}), reading);
    return alhena::Analyzer(load_graph(communicator, graph, {.layouts = layouts, .tuning = {.paths = paths}}, reading),
                            {.device = alhena::DeviceWish::cpu});
  }

  double seconds(alhena::Analyzer& analyzer) const {
    communicator.barrier();
    const alhena::detail::Stopwatch clock;
    analyzer.run(measure, options);
    return clock.seconds();
  }
};

// The runs take turns, so that a drift in the machine's speed falls on both.
double gain(const Row& row, alhena::Analyzer& open, alhena::Analyzer closed) {
  row.seconds(closed);  // builds its layouts
  std::array<double, 9> ratios{};
  for (double& ratio : ratios) {
    const double with_path = row.seconds(open);
    ratio = row.seconds(closed) / with_path;
  }
  std::ranges::sort(ratios);
  return ratios[ratios.size() / 2];
}

void compare(const alhena::Communicator& communicator, Row row) {
  row.communicator = communicator;
  alhena::detail::PathLog log;
  alhena::Analyzer open = row.load({.log = &log});
  row.seconds(open);
  for (auto path = static_cast<std::size_t>(Path::bitmap_push); path < alhena::detail::kPathNames.size(); ++path) {
    if (!row.communicator.any(log.counts()[path] > 0)) continue;
    const double ratio = gain(row, open, row.load({.closed = static_cast<Path>(path)}));
    if (row.communicator.is_root())
      fmt::print("| {} | {} | {} | {:.2f} |\n", alhena::detail::kPathNames[path], row.graph, row.measure, ratio);
  }
}

}  // namespace

int main(int argc, char** argv) {
  namespace app = alhena::app;
  const app::About about{"paths", "GRAPH MEASURE [options]",
                         "Times a measure with each of the CPU's short cuts closed in turn, as a ratio to all open.",
                         "build/bin/bench/paths graph.dat bfs --source 0"};
  Row row;
  std::string source;
  const auto declare = [&](app::Options& options) {
    options.argument("GRAPH", row.graph);
    options.argument("MEASURE", row.measure);
    options.text("source", "LABEL", source, "for a measure that takes one");
  };
  return app::run_program(argc, argv, about, declare, [&](const alhena::Communicator& communicator, app::Console&) {
    if (row.measure == "pagerank") row.options.emplace("iterations", 10);
    if (!source.empty()) row.options.emplace("source", source);
    compare(communicator, row);
  });
}
