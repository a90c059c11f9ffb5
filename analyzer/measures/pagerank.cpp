#include "alhena/algorithms/pagerank.hpp"

#include "alhena/analyzer/builtin.hpp"

namespace alhena::detail::builtin {

struct Ranks {
  static Measure describe() {
    return {
        .name = "pagerank",
        .summary = "Ranks vertices by the time that a random walk spends on them. Scores sum to 1, and weights count.",
        .options = {{"damping", OptionType::real, "D", "the chance of following an edge (0.85)"},
                    {"tolerance", OptionType::real, "T",
                     "stop once a round changes the scores by less than T in all (1e-6)"},
                    {"iterations", OptionType::count, "N", "run exactly N rounds instead"},
                    {"personalize", OptionType::weights, "FILE",
                     "teleport only to the vertices of these `label [weight]` lines"},
                    {"precision",
                     OptionType::choice,
                     "",
                     "single is faster, and good to about 6 digits",
                     0,
                     {"double", "single"}},
                    {"gemini", OptionType::flag}},
        .needs = {.layouts = kPageRankLayouts, .weights = true},
        .columns = {{"pagerank", ColumnRole::quantity, "pagerank"}}};
  }

  static PageRankOptions options_of(const Call& call) {
    const PageRankOptions usual{};
    return {.damping = call.get<double>("damping").value_or(usual.damping),
            .tolerance = call.get<double>("tolerance").value_or(usual.tolerance),
            .iterations = call.get<std::uint64_t>("iterations"),
            .sinks_teleport = call.get<bool>("gemini") != true};
  }

  static std::string precision(const Call& call) { return call.get<std::string>("precision").value_or("double"); }

  static void check(const Call& call) {
    if (call.has("tolerance") && call.has("iterations")) refuse_argument("give --tolerance or --iterations, not both");
    if (const char* problem = options_of(call).problem()) refuse_argument(problem);
  }

  static std::vector<Setting> settings(const Call& call) {
    const PageRankOptions options = options_of(call);
    return {
        {"--damping", options.damping},
        options.iterations ? Setting("--iterations", options.iterations) : Setting("--tolerance", options.tolerance),
        {"--precision", precision(call)},
        {"Gemini's command line", options.sinks_teleport ? "" : "given"},
        call.setting_of("personalize")};
  }

  static Outcome run(auto& engine, const Call& call) {
    PageRankOptions options = options_of(call);
    options.personalization = call.weights("personalize");
    if (precision(call) == "single") return one_column(pagerank<float>(engine, options).rank);
    return one_column(pagerank<double>(engine, options).rank);
  }
};

ALHENA_MEASURES(pagerank, Ranks)

}  // namespace alhena::detail::builtin
