#include "alhena/algorithms/pagerank.hpp"

#include "alhena/app/gemini/command_line.hpp"
#include "alhena/app/toolkit.hpp"

using namespace alhena;

struct PageRankToolkit {
  static constexpr app::About kAbout{
      "pagerank", "GRAPH [VERTICES ITERATIONS] [options]",
      "Ranks vertices by the time that a random walk spends on them. Ranks sum to 1, and weights count.",
      "srun -N 2 toolkits/pagerank graph.dat --top 20 --output ranks.tsv"};
  static constexpr Layouts kLayouts = kPageRankLayouts;

  PageRankOptions settings;
  std::optional<double> tolerance;
  std::string personalize;
  bool single = false;
  app::detail::GeminiLine gemini;

  void declare(app::Options& options) {
    options.real("damping", "D", settings.damping, "the chance of following an edge (0.85)");
    options.real("tolerance", "T", tolerance, "stop once a round changes the ranks by less than T in all (1e-6)");
    options.count("iterations", "N", settings.iterations, 0, "run exactly N rounds instead");
    options.text("personalize", "FILE", personalize, "teleport only to the vertices of these `label [weight]` lines");
    options.choice("precision", single, {{"double", false}, {"single", true}},
                   "single is faster, and good to about 6 digits");
    gemini.declare(options, "ITERATIONS", "iterations");
    options.check([this] {
      if (tolerance && settings.iterations) throw app::UsageError("give --tolerance or --iterations, not both");
      settings.tolerance = tolerance.value_or(settings.tolerance);
      settings.sinks_teleport = !gemini;
      if (const char* problem = settings.problem()) throw app::UsageError(problem);
    });
  }

  std::vector<app::Setting> checkpoint_settings() const {
    return {{"--damping", settings.damping},
            settings.iterations ? app::Setting("--iterations", settings.iterations)
                                : app::Setting("--tolerance", settings.tolerance),
            {"--precision", single ? "single" : "double"},
            {"Gemini's command line", gemini ? "given" : ""},
            app::Setting::file("--personalize", personalize)};
  }

  void run(auto& engine, app::Job& job) const {
    const auto preferences = personalize.empty() ? VertexValues<double>{} : job.read_weights(personalize);
    PageRankOptions options = settings;
    if (!personalize.empty()) options.personalization = &preferences;
    const auto report = [&](const auto& algorithm) {
      gemini ? gemini.run_pagerank(engine, job, algorithm) : job.report(job.compute(algorithm), "pagerank");
    };
    if (single) return report([&] { return pagerank<float>(engine, options).rank; });
    report([&] { return pagerank<double>(engine, options).rank; });
  }
};

ALHENA_TOOLKIT(PageRankToolkit);
