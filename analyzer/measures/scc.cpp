#include "alhena/algorithms/scc.hpp"

#include "alhena/analyzer/builtin.hpp"

namespace alhena::detail::builtin {

struct StrongComponents {
  static Measure describe() {
    return {.name = "scc",
            .summary =
                "Finds the strongly connected components, in which every vertex can reach every other, and gives each\n"
                "vertex the smallest label in its own.",
            .needs = {kStrongComponentsLayouts},
            .columns = {{"scc", ColumnRole::group, "component", "components"}}};
  }

  static Outcome run(auto& engine, const Call&) { return one_column(strong_components(engine)); }
};

ALHENA_MEASURES(scc, StrongComponents)

}  // namespace alhena::detail::builtin
