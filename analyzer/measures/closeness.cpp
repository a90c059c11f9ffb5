#include "alhena/algorithms/closeness.hpp"

#include "alhena/analyzer/builtin.hpp"
#include "alhena/analyzer/sampling.hpp"

namespace alhena::detail::builtin {

struct Closeness {
  static Measure describe() {
    return {
        .name = "closeness",
        .summary =
            "Finds each vertex's closeness: how few hops lead to it from the others, from 0 to 1. It takes a search\n"
            "from every vertex, so on a large graph use --samples.",
        .options = {{"harmonic", OptionType::flag, "", "give the sum of 1 / hops instead"},
                    Sampling::samples_option(),
                    Sampling::seed_option()},
        .needs = {kClosenessLayouts},
        .columns = {{"closeness", ColumnRole::quantity, "closeness"}}};
  }

  static bool is_harmonic(const Call& call) { return call.get<bool>("harmonic") == true; }

  static void check(const Call& call) { Sampling(call).check(); }

  static std::vector<Setting> settings(const Call& call) {
    return Sampling(call).settings({"--harmonic", is_harmonic(call) ? "given" : ""});
  }

  static std::string advice(const Call& call, const Graph<>& graph) {
    constexpr double kManyEdgeVisits = 3e11;
    return Sampling(call).advice(graph, kManyEdgeVisits);
  }

  static Outcome run(auto& engine, const Call& call) {
    const Sampling sampling(call);
    return one_column(closeness(engine, {is_harmonic(call), sampling.samples, sampling.seed}));
  }
};

ALHENA_MEASURES(closeness, Closeness)

}  // namespace alhena::detail::builtin
