#include "alhena/algorithms/kcore.hpp"

#include "alhena/analyzer/builtin.hpp"

namespace alhena::detail::builtin {

struct Cores {
  static Measure describe() {
    return {
        .name = "kcore",
        .summary =
            "Finds each vertex's core number: the largest k such that it is in a subgraph whose degrees are all k or\n"
            "more. Direction, loops and parallel edges do not count.",
        .needs = {.layouts = kCoreLayouts, .simple = true},
        .columns = {{"kcore", ColumnRole::quantity, "core"}}};
  }

  static Outcome run(auto& engine, const Call&) { return one_column(core_numbers(engine)); }
};

ALHENA_MEASURES(kcore, Cores)

}  // namespace alhena::detail::builtin
