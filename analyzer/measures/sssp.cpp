#include "alhena/algorithms/sssp.hpp"

#include "alhena/analyzer/builtin.hpp"

namespace alhena::detail::builtin {

struct Distances {
  static Measure describe() {
    return {
        .name = "sssp",
        .summary = "Finds each vertex's distance: the least sum of weights on a path to it from the source, or inf.",
        .options = {source_option(), {"gemini", OptionType::flag}},
        .needs = {.layouts = kSsspLayouts, .weights = true, .merge = MergeWeights::least},
        .columns = {{"sssp", ColumnRole::distance, "distance"}}};
  }

  static Outcome run(auto& engine, const Call& call) {
    return one_column(
        sssp(engine, call.vertex("source"), SsspOptions{.single_precision = call.get<bool>("gemini") == true}));
  }
};

ALHENA_MEASURES(sssp, Distances)

}  // namespace alhena::detail::builtin
