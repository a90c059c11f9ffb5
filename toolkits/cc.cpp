#include "alhena/algorithms/cc.hpp"

#include "alhena/app/toolkit.hpp"

using namespace alhena;

struct ComponentsToolkit {
  static constexpr app::About kAbout{
      "cc", "GRAPH [options]",
      "Finds the weakly connected components, and gives each vertex the smallest label in its own.",
      "toolkits/cc graph.txt --output components.tsv"};
  static constexpr Layouts kLayouts = kComponentsLayouts;

  void adjust(ReadOptions& read) const { read.unweighted = true; }

  void run(auto& engine, app::Job& job) const {
    job.report_groups(job.compute([&] { return connected_components(engine); }), "component", "components");
  }
};

ALHENA_TOOLKIT(ComponentsToolkit);
