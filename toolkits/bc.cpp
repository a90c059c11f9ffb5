#include "alhena/algorithms/bc.hpp"

#include "alhena/algorithms/path_counts.hpp"
#include "alhena/app/gemini/command_line.hpp"
#include "alhena/app/toolkit.hpp"

using namespace alhena;

struct BetweennessToolkit {
  static constexpr app::About kAbout{"bc", "GRAPH [VERTICES ROOT] [options]",
                                     "Finds each vertex's betweenness: how many shortest paths, in hops, pass through "
                                     "it. It takes a search\nfrom every vertex, so on a large graph use --samples.",
                                     "toolkits/bc graph.txt --samples 256 --output betweenness.tsv"};
  static constexpr Layouts kLayouts = kBetweennessLayouts;

  std::string sources;
  std::optional<std::uint64_t> samples;
  std::optional<std::uint64_t> seed;
  app::detail::GeminiLine gemini;

  void declare(app::Options& options) {
    options.text("source", "A,B,...", sources, "sum the dependencies of these sources only");
    options.count("samples", "K", samples, 1, "estimate from K random sources");
    options.count("seed", "N", seed, 0, "for choosing the samples (1)");
    gemini.declare(options, "ROOT", "source");
    options.check([this] {
      if (samples && !sources.empty()) throw app::UsageError("give --source or --samples, not both");
      if (seed && !samples) throw app::UsageError("--seed needs --samples");
    });
  }
  void adjust(ReadOptions& read) const { read.unweighted = true; }
  std::vector<app::Setting> checkpoint_settings() const {
    return {{"--source", sources}, {"--samples", samples}, {"--seed", samples ? seed.value_or(1) : seed}};
  }

  void run(auto& engine, app::Job& job) const {
    const BetweennessOptions options{sources.empty() ? std::vector<VertexId>{} : job.sources(sources), samples,
                                     seed.value_or(1)};
    if (gemini && options.sources.size() != 1) throw app::UsageError("ROOT is one vertex. For several, give --source");
    // A search follows every edge, and this many take minutes.
    constexpr double kManyEdgeVisits = 1e10;
    const double visits = static_cast<double>(engine.graph().vertices()) * static_cast<double>(engine.graph().edges());
    if (sources.empty() && !samples && visits > kManyEdgeVisits) {
      job.console().advise("a search from every vertex will take long. For an estimate, give --samples 256");
    }
    auto score = job.compute([&] { return betweenness(engine, options); });
    if (!gemini) return job.report(score, "betweenness");
    const VertexId root = options.sources.front();
    gemini.report_betweenness(job, engine.graph(), std::move(score), path_counts(engine, root), root);
  }
};

ALHENA_TOOLKIT(BetweennessToolkit);
