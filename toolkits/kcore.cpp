#include "alhena/algorithms/kcore.hpp"

#include "alhena/app/toolkit.hpp"

using namespace alhena;

struct CoreToolkit {
  static constexpr app::About kAbout{
      "kcore", "GRAPH [options]",
      "Finds each vertex's core number: the largest k such that it is in a subgraph whose degrees are all k or\nmore. "
      "Direction, loops and parallel edges do not count.",
      "toolkits/kcore graph.txt --output cores.tsv"};
  static constexpr Layouts kLayouts = kCoreLayouts;

  void adjust(ReadOptions& read) const {
    read.directed = false;
    read.unweighted = read.simplify = true;
  }

  void run(auto& engine, app::Job& job) const {
    job.report(job.compute([&] { return core_numbers(engine); }), "core");
  }
};

ALHENA_TOOLKIT(CoreToolkit);
