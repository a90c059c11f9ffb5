#include "alhena/algorithms/cc.hpp"

#include "alhena/app/gemini/command_line.hpp"
#include "alhena/app/toolkit.hpp"

using namespace alhena;

struct ComponentsToolkit {
  static constexpr app::About kAbout{
      "cc", "GRAPH [VERTICES] [options]",
      "Finds the weakly connected components, and gives each vertex the smallest label in its own.",
      "toolkits/cc graph.txt --output components.tsv"};
  static constexpr Layouts kLayouts = kComponentsLayouts;

  app::detail::GeminiLine gemini;

  void declare(app::Options& options) { gemini.declare(options); }
  void adjust(ReadOptions& read) const { read.unweighted = true; }

  void run(auto& engine, app::Job& job) const {
    const auto component = job.compute([&] { return connected_components(engine); });
    job.report_groups(component, "component", "components");
    if (gemini) gemini.print_components(job, engine.graph(), component);
  }
};

ALHENA_TOOLKIT(ComponentsToolkit);
