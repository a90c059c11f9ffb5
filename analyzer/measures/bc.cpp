#include "alhena/algorithms/bc.hpp"

#include "alhena/algorithms/path_counts.hpp"
#include "alhena/analyzer/builtin.hpp"

namespace alhena::detail::builtin {

struct Betweenness {
  static Measure describe() {
    return {
        .name = "bc",
        .summary =
            "Finds each vertex's betweenness: how many shortest paths, in hops, pass through it. It takes a search\n"
            "from every vertex, so on a large graph use --samples.",
        .options = {{"source", OptionType::vertices, "A,B,...", "sum the dependencies of these sources only"},
                    {"samples", OptionType::count, "K", "estimate from K random sources", 1},
                    {"seed", OptionType::count, "N", "for choosing the samples (1)"}},
        .needs = {kBetweennessLayouts},
        .columns = {{"bc", ColumnRole::quantity, "betweenness"}}};
  }

  static std::optional<std::uint64_t> samples(const Call& call) { return call.get<std::uint64_t>("samples"); }
  static std::uint64_t seed(const Call& call) { return call.get<std::uint64_t>("seed").value_or(1); }

  static void check(const Call& call) {
    if (samples(call) && call.has("source")) refuse_argument("give --source or --samples, not both");
    if (call.has("seed") && !samples(call)) refuse_argument("--seed needs --samples");
  }

  static std::vector<Setting> settings(const Call& call) {
    return {call.setting_of("source"),
            {"--samples", samples(call)},
            {"--seed", samples(call) ? std::optional(seed(call)) : std::nullopt}};
  }

  static std::string advice(const Call& call, const Graph<>& graph) {
    // A search follows every edge, and this many take minutes.
    constexpr double kManyEdgeVisits = 1e10;
    const double visits = static_cast<double>(graph.vertices()) * static_cast<double>(graph.edges());
    if (call.has("source") || samples(call) || visits <= kManyEdgeVisits) return "";
    return "a search from every vertex will take long. For an estimate, give --samples 256";
  }

  static Outcome run(auto& engine, const Call& call) {
    return one_column(betweenness(engine, {call.vertices("source"), samples(call), seed(call)}));
  }
};

// It is the first half of a search for betweenness, and so shares its compiled steps.
struct PathCounts {
  static Measure describe() {
    return {.name = "paths",
            .summary = "Counts the paths of fewest edges from the source to each vertex.",
            .options = {source_option()},
            .needs = {kBfsLayouts},
            .columns = {{"paths", ColumnRole::quantity, "paths"}}};
  }

  static Outcome run(auto& engine, const Call& call) { return one_column(path_counts(engine, call.vertex("source"))); }
};

ALHENA_MEASURES(bc, Betweenness, PathCounts)

}  // namespace alhena::detail::builtin
