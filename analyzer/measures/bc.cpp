#include "alhena/algorithms/bc.hpp"

#include "alhena/algorithms/path_counts.hpp"
#include "alhena/analyzer/builtin.hpp"
#include "alhena/analyzer/sampling.hpp"

namespace alhena::detail::builtin {

struct Betweenness {
  static Measure describe() {
    return {
        .name = "bc",
        .summary =
            "Finds each vertex's betweenness: how many shortest paths, in hops, pass through it. It takes a search\n"
            "from every vertex, so on a large graph use --samples.",
        .options = {{"source", OptionType::vertices, "A,B,...", "sum the dependencies of these sources only"},
                    Sampling::samples_option(),
                    Sampling::seed_option()},
        .needs = {kBetweennessLayouts},
        .columns = {{"bc", ColumnRole::quantity, "betweenness"}}};
  }

  static void check(const Call& call) {
    if (call.has("samples") && call.has("source")) refuse_argument("give --source or --samples, not both");
    Sampling(call).check();
  }

  static std::vector<Setting> settings(const Call& call) { return Sampling(call).settings(call.setting_of("source")); }

  static std::string advice(const Call& call, const Graph<>& graph) {
    constexpr double kManyEdgeVisits = 1e10;
    return call.has("source") ? "" : Sampling(call).advice(graph, kManyEdgeVisits);
  }

  static Outcome run(auto& engine, const Call& call) {
    const Sampling sampling(call);
    return one_column(betweenness(engine, {call.vertices("source"), sampling.samples, sampling.seed}));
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
