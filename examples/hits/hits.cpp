// HITS (Kleinberg, 1999): good authorities have edges from good hubs, and good hubs have edges to good authorities.
#include "alhena/app/toolkit.hpp"

using namespace alhena;

struct AddUp {
  using Message = double;
  using Combine = Sum;
  static constexpr bool kEveryTarget = true;
  View<const double> from;
  View<double> to;

  ALHENA_HD double signal(Vertex source) const { return from[source]; }
  ALHENA_HD double along(double score, Weight weight) const { return score * weight; }
  ALHENA_HD double slot(Vertex target, double sum) const { return to[target] = sum; }
};

struct Divide {
  View<double> score;
  double total;
  ALHENA_HD void operator()(Vertex vertex) const { score[vertex] /= total; }
};

VertexValues<double> hits(auto& engine, std::uint64_t iterations, bool wants_hubs) {
  if (engine.graph().weights().least < 0) throw JobError("HITS needs weights of 0 or more");
  auto hub = engine.vertex_array(1.0);
  auto authority = engine.vertex_array(1.0);
  const auto step = [&](auto& from, auto& to, Direction direction) {
    const double total = engine.process_edges(AddUp{from.view(), to.view()}, engine.all_vertices(), direction);
    if (total > 0) engine.process_vertices(Divide{to.view(), total}, engine.all_vertices());
  };
  for (Loop loop(engine, hub, authority); loop.rounds() < iterations; loop.end_round()) {
    step(hub, authority, Direction::forward);
    step(authority, hub, Direction::backward);
  }
  return engine.to_host(wants_hubs ? hub : authority);
}

struct Hits {
  static constexpr app::About kAbout{"hits", "GRAPH [options]", "Scores authorities or hubs.", "hits web.txt --hubs"};
  static constexpr Layouts kLayouts{.sweep = true, .backward = true};
  std::uint64_t iterations = 50;
  bool hubs = false;

  void declare(app::Options& options) {
    options.count("iterations", "N", iterations, 1, "rounds to run (50)");
    options.flag("hubs", hubs, "score hubs, and not authorities");
  }
  std::vector<app::Setting> checkpoint_settings() const { return {{"--iterations", iterations}}; }
  void run(auto& engine, app::Job& job) const {
    job.report(job.compute([&] { return hits(engine, iterations, hubs); }), hubs ? "hub" : "authority");
  }
};

ALHENA_TOOLKIT(Hits);
