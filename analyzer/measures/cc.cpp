#include "alhena/analyzer/measures/cc.hpp"

template alhena::VertexValues<alhena::VertexId> alhena::connected_components(Engine<detail::Backend>&);

namespace alhena::detail::builtin {

struct Components {
  static Measure describe() {
    return {.name = "cc",
            .summary = "Finds the weakly connected components, and gives each vertex the smallest label in its own.",
            .needs = {kComponentsLayouts},
            .columns = {{"cc", ColumnRole::group, "component", "components"}}};
  }

  static Outcome run(auto& engine, const Call&) { return one_column(connected_components(engine)); }
};

ALHENA_MEASURES(cc, Components)

}  // namespace alhena::detail::builtin
