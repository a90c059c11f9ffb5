#include "alhena/algorithms/lcc.hpp"

#include "alhena/app/toolkit.hpp"

using namespace alhena;

struct ClusteringToolkit {
  static constexpr app::About kAbout{
      "lcc", "GRAPH [options]",
      "Finds the share of the possible edges among each vertex's neighbours that exist, and counts triangles.",
      "toolkits/lcc graph.txt --undirected --output clustering.tsv"};
  static constexpr Layouts kLayouts = kClusteringLayouts;

  void adjust(ReadOptions& read) const { read.unweighted = true; }

  void run(auto& engine, app::Job& job) const {
    const Clustering result = job.compute([&] { return local_clustering(engine); });
    job.console().print("Found " + app::counted(result.triangles, "triangle"));
    job.report(result.coefficient, "clustering");
  }
};

ALHENA_TOOLKIT(ClusteringToolkit);
