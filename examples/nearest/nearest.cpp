// Gives each vertex to its nearest site, the first in label order on a tie. One that no site reaches stays alone.
#include "alhena/alhena.hpp"

using namespace alhena;

struct Claim {
  double distance;
  VertexId site;
  bool operator==(const Claim&) const = default;
};

struct Nearer {
  ALHENA_HD static Claim identity() { return {Min::identity<double>(), Min::identity<VertexId>()}; }
  ALHENA_HD Claim operator()(Claim a, Claim b) const {
    return a.distance < b.distance || (a.distance == b.distance && a.site < b.site) ? a : b;
  }
};

struct Spread {
  using Message = Claim;
  using Combine = Nearer;
  View<double> distance;
  View<VertexId> site;

  ALHENA_HD Claim signal(Vertex source) const {
    return distance[source] < Min::identity<double>() ? Claim{distance[source], site[source]} : Nearer::identity();
  }
  ALHENA_HD Claim along(Claim claim, Weight weight) const { return {claim.distance + weight, claim.site}; }
  ALHENA_HD bool slot(Vertex target, Claim best) const {
    if (Nearer{}(signal(target), best) == signal(target)) return false;
    distance[target] = best.distance;
    site[target] = best.site;
    return true;
  }
};

VertexValues<VertexId> nearest_sites(auto& engine, const std::vector<VertexId>& sites) {
  if (engine.graph().weights().least < 0) throw JobError("distances need weights of 0 or more");
  auto distance = engine.vertex_array(Min::identity<double>());
  auto site = engine.id_array();
  for (const VertexId id : sites) engine.fill(distance, 0, engine.only(id));
  auto active = engine.all_vertices();
  while (!active.empty()) active = engine.process_edges(Spread{distance.view(), site.view()}, active);
  return engine.to_host(site);
}

struct Nearest {
  static constexpr app::About kAbout{"nearest", "A,B,... GRAPH", "Finds nearest sites.", "nearest Oslo,Rome roads.csv"};
  static constexpr Layouts kLayouts{.sweep = true, .push = true};
  std::string sites;

  void declare(app::Options& options) { options.argument("A,B,...", sites); }
  void run(auto& engine, app::Job& job) const {
    job.report_groups(job.compute([&] { return nearest_sites(engine, job.sources(sites)); }), "site", "sites");
  }
};

ALHENA_TOOLKIT(Nearest);
