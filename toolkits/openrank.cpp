// The measure is in analyzer/measures/openrank.cpp, and runs once for each month.
#include "alhena/app/builtin/measure_line.hpp"
#include "alhena/app/frame.hpp"
#include "toolkits/parts/openrank/series.hpp"

namespace alhena::app::detail {
namespace {

constexpr About kAbout{
    "openrank", "MONTH.dat... [options]",
    "Ranks developers and repositories by X-lab's OpenRank, carrying values from month to month. The results are\n"
    "the last month's. The months come, in time order, from\n"
    "  preprocess/github LOGS --graph bipartite --score openrank --split month --output months",
    "toolkits/openrank months/*.dat --series months.csv --report openrank.html"};

class OpenRankFrame final : public Frame {
 public:
  About about() const override { return kAbout; }
  Layouts layouts() const override { return measure_.needs.layouts; }

  void declare(Options& options, JobOptions& common) override {
    common.series_name = "MONTH.dat";
    declare_options(options, measure_, given_);
    options.hide({"format", "directed", "undirected", "simplify", "columns", "header", "comments", "vertices",
                  "vertex-file", "labels"});
    options.output("each-month", "DIR", outputs_.each_month, "write every month's values too, as DIR/2015-01.tsv");
    options.output("series", "FILE", outputs_.series,
                   "write one table of all months: period, id, kind, latest name, value, position and warming_up");
    options.check([this] { checked_call(measure_.name, given_); });
  }

  void adjust(JobOptions&) override {}

  void run(FramedJob& job) override {
    if (outputs_.series == "-") job.console().reserve_output();
    MonthSeries months(job.communicator(), options_of(job), outputs_);
    for (std::size_t left = options_of(job).series.size(); left > 0; --left) run_month(job, months);
  }

 private:
  void run_month(FramedJob& job, MonthSeries& months) {
    Analyzer analyzer = analyzer_for(job, job.load(layouts(), [&] { return months.open_next(); }),
                                     [&](const Progress& progress) { tell_job(job, progress); });
    const Graph<>& graph = analyzer.graph();
    const VertexValues<OpenRankVertex> vertices = months.vertices(graph);
    given_.insert_or_assign("vertices", &vertices);
    const Call call(measure_.name, given_);
    job.begin(graph, analyzer.prepare(call, nullptr));
    const Table table = job.compute([&] { return analyzer.run(call); });
    months.end_month(job, graph, {graph.owned(), HostArray(table.columns().front().as<double>())});
    job.end();
  }

  const Measure& measure_ = measure_named(kAbout.name);
  MeasureOptions given_;
  MonthlyOutputs outputs_;
};

int run_openrank(int argc, char** argv) {
  OpenRankFrame frame;
  return run_frame(argc, argv, frame, run_openrank);
}

}  // namespace
}  // namespace alhena::app::detail

int main(int argc, char** argv) { return alhena::app::detail::run_openrank(argc, argv); }
