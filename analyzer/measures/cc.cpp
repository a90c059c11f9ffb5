#include "alhena/algorithms/cc.hpp"

#include "alhena/analyzer/builtin.hpp"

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
