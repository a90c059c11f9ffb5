#include "alhena/algorithms/sssp.hpp"

#include "alhena/app/toolkit.hpp"

using namespace alhena;

struct SsspToolkit {
  static constexpr app::About kAbout{
      "sssp", "GRAPH [options]",
      "Finds each vertex's distance: the least sum of weights on a path to it from the source, or inf.",
      "toolkits/sssp roads.gr --source 1 --output distances.tsv"};
  static constexpr Layouts kLayouts = kSsspLayouts;

  std::string source;

  void declare(app::Options& options) {
    options.text("source", "LABEL", source, "where paths start (the smallest label)");
  }
  void adjust(ReadOptions& read) const { read.merge = MergeWeights::least; }

  void run(auto& engine, app::Job& job) const {
    const VertexId start = job.source(source);
    job.report_reached(job.compute([&] { return sssp(engine, start); }), "distance");
  }
};

ALHENA_TOOLKIT(SsspToolkit);
