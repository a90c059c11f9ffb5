#include "alhena/algorithms/sssp.hpp"

#include "alhena/app/gemini/command_line.hpp"
#include "alhena/app/toolkit.hpp"

using namespace alhena;

struct SsspToolkit {
  static constexpr app::About kAbout{
      "sssp", "GRAPH [VERTICES ROOT] [options]",
      "Finds each vertex's distance: the least sum of weights on a path to it from the source, or inf.",
      "toolkits/sssp roads.gr --source 1 --output distances.tsv"};
  static constexpr Layouts kLayouts = kSsspLayouts;

  std::string source;
  app::detail::GeminiLine gemini;

  void declare(app::Options& options) {
    options.text("source", "LABEL", source, "where paths start (the smallest label)");
    gemini.declare(options, "ROOT", "source");
  }
  void adjust(ReadOptions& read) const {
    read.merge = MergeWeights::least;
    if (gemini && read.format == GraphFormat::automatic) read.format = GraphFormat::gemini_weighted;
  }

  void run(auto& engine, app::Job& job) const {
    const VertexId start = job.source(source);
    const auto distance =
        job.compute([&] { return sssp(engine, start, {.single_precision = static_cast<bool>(gemini)}); });
    job.report_reached(distance, "distance");
    if (gemini) gemini.print_sssp(job, engine.graph(), distance, start);
  }
};

ALHENA_TOOLKIT(SsspToolkit);
