#include "alhena/analyzer/measures/sssp.hpp"

template alhena::VertexValues<double> alhena::sssp(Engine<detail::Backend>&, VertexId, SsspOptions);
template alhena::detail::PathTree alhena::detail::bellman_ford(Engine<Backend>&, VertexId, double);

namespace alhena::detail::builtin {

struct Distances {
  static Measure describe() {
    return {
        .name = "sssp",
        .summary = "Finds each vertex's distance: the least sum of weights on a path to it from the source, or inf.",
        .options = {source_option(), weights_option(), {"gemini", OptionType::flag}},
        .needs = {.layouts = kSsspLayouts, .weights = true, .merge = MergeWeights::least},
        .columns = {{"sssp", ColumnRole::distance, "distance"}}};
  }

  static Outcome run(auto& engine, const Call& call) {
    const SsspOptions options{.single_precision = call.get<bool>("gemini") == true, .weights = weight_meaning(call)};
    return one_column(sssp(engine, call.vertex("source"), options));
  }
};

ALHENA_MEASURES(sssp, Distances)

}  // namespace alhena::detail::builtin
