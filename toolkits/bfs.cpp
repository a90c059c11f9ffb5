#include "alhena/algorithms/bfs.hpp"

#include "alhena/app/gemini/command_line.hpp"
#include "alhena/app/toolkit.hpp"

using namespace alhena;

struct BfsToolkit {
  static constexpr app::About kAbout{
      "bfs", "GRAPH [VERTICES ROOT] [options]",
      "Finds each vertex's depth: the fewest edges on a path to it from the source, or inf if there is none.",
      "toolkits/bfs graph.txt --source 6 --output depths.tsv"};
  static constexpr Layouts kLayouts = kBfsLayouts;

  std::string source;
  app::detail::GeminiLine gemini;

  void declare(app::Options& options) {
    options.text("source", "LABEL", source, "where paths start (the smallest label)");
    gemini.declare(options, "ROOT", "source");
  }
  void adjust(ReadOptions& read) const { read.unweighted = true; }

  void run(auto& engine, app::Job& job) const {
    const VertexId start = job.source(source);
    const auto depth = job.compute([&] { return bfs(engine, start); });
    job.report_reached(depth, "depth");
    if (gemini) gemini.print_bfs(job, engine.graph(), depth);
  }
};

ALHENA_TOOLKIT(BfsToolkit);
