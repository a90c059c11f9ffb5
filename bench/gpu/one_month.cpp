#include "alhena/algorithms/openrank.hpp"
#include "alhena/app/builtin/measure_line.hpp"
#include "alhena/app/frame.hpp"
#include "alhena/app/summary.hpp"
#include "bench/gpu/commands.hpp"

namespace alhena::bench {
namespace {

class OneMonth final : public app::detail::Frame {
 public:
  app::About about() const override {
    return {"openrank", "GRAPH [options]",
            "Runs one month of OpenRank on a graph taken as undirected, whose even vertices are the developers.",
            "openrank graph.dat"};
  }
  Layouts layouts() const override { return kOpenRankLayouts; }
  void declare(app::Options&, app::detail::JobOptions&) override {}
  void adjust(app::detail::JobOptions& common) override { common.read.directed = false; }

  void run(app::detail::FramedJob& job) override {
    Analyzer analyzer =
        analyzer_for(job, job.load(layouts()), [&](const Progress& progress) { tell_job(job, progress); });
    const IdRange owned = analyzer.graph().owned();
    VertexValues<OpenRankVertex> vertices{owned, HostArray<OpenRankVertex>(owned.size())};
    for (VertexId i = 0; i < owned.size(); ++i) vertices.values[i] = {.is_developer = (owned.begin + i) % 2 == 0};
    const detail::Call call("openrank", {{"vertices", &vertices}});
    job.begin(analyzer.graph(), analyzer.prepare(call, nullptr));
    report_column(job, job.compute([&] { return analyzer.run(call); }).columns().front());
    job.end();
  }
};

}  // namespace

int rank_one_month(int argc, char** argv) {
  OneMonth frame;
  return run_frame(argc, argv, frame, rank_one_month);
}

}  // namespace alhena::bench
