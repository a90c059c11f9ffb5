#include "alhena/algorithms/degree.hpp"

#include "alhena/analyzer/builtin.hpp"

namespace alhena::detail::builtin {

struct Degrees {
  static Measure describe() {
    return {.name = "degree",
            .summary = "Counts each vertex's edges, in and out.",
            .columns = {{"degree", ColumnRole::quantity, "degree"}}};
  }

  static Outcome run(auto& engine, const Call&) { return one_column(degrees(engine)); }
};

struct Strengths {
  static Measure describe() {
    return {.name = "strength",
            .summary = "Sums the weights of each vertex's edges, in and out.",
            .needs = {.layouts = kStrengthLayouts, .weights = true},
            .columns = {{"strength", ColumnRole::quantity, "strength"}}};
  }

  static Outcome run(auto& engine, const Call&) { return one_column(strengths(engine)); }
};

ALHENA_MEASURES(degree, Degrees, Strengths)

}  // namespace alhena::detail::builtin
