#include "alhena/algorithms/openrank.hpp"

#include "alhena/app/openrank/series.hpp"
#include "alhena/app/toolkit.hpp"

using namespace alhena;

struct OpenRankToolkit {
  static constexpr app::About kAbout{
      "openrank", "MONTH.dat... [options]",
      "Ranks developers and repositories by X-lab's OpenRank, carrying values from month to month. The results are\n"
      "the last month's. The months come, in time order, from\n"
      "  preprocess/github LOGS --graph bipartite --score openrank --split month --output months",
      "toolkits/openrank months/*.dat --report openrank.html"};
  static constexpr Layouts kLayouts = kOpenRankLayouts;
  static constexpr std::string_view kSeries = "MONTH.dat";

  OpenRankOptions settings;
  std::string each_month;
  std::unique_ptr<app::detail::MonthSeries> months;

  void declare(app::Options& options) {
    options.real("tolerance", "T", settings.tolerance,
                 "stop once a round changes the values by no more than this part of their sum (1e-10)");
    options.text("each-month", "DIR", each_month, "write every month's values too, as DIR/2015-01.tsv");
    options.check([this] {
      if (settings.tolerance <= 0) throw app::UsageError("the tolerance must be above 0");
    });
  }

  auto open_next(const Communicator& communicator, const app::detail::JobOptions& options) {
    if (!months) months = std::make_unique<app::detail::MonthSeries>(communicator, options, each_month);
    return months->open_next();
  }

  void run(auto& engine, app::Job& job) const {
    const Graph<>& graph = engine.graph();
    months->end_month(job, graph, job.compute([&] { return openrank(engine, months->vertices(graph), settings); }));
  }
};

ALHENA_TOOLKIT(OpenRankToolkit);
