#include "alhena/algorithms/cdlp.hpp"

#include "alhena/app/toolkit.hpp"

using namespace alhena;

struct LabelPropagationToolkit {
  static constexpr app::About kAbout{
      "cdlp", "GRAPH [options]",
      "Finds communities by label propagation: in each round, a vertex takes its neighbours' commonest label.",
      "toolkits/cdlp graph.txt --iterations 20 --output communities.tsv"};
  static constexpr Layouts kLayouts = kLabelPropagationLayouts;

  std::uint64_t iterations = 10;

  void declare(app::Options& options) { options.count("iterations", "N", iterations, 0, "rounds to run (10)"); }
  void adjust(ReadOptions& read) const { read.unweighted = true; }
  std::vector<app::Setting> checkpoint_settings() const { return {{"--iterations", iterations}}; }

  void run(auto& engine, app::Job& job) const {
    job.report_groups(job.compute([&] { return label_propagation(engine, iterations); }), "community", "communities");
  }
};

ALHENA_TOOLKIT(LabelPropagationToolkit);
