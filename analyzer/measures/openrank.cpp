#include "alhena/algorithms/openrank.hpp"

#include "alhena/analyzer/builtin.hpp"

namespace alhena::detail::builtin {

// One month. `vertices` has an OpenRankVertex for each.
struct OpenRanks {
  static Measure describe() {
    return {.name = "openrank",
            .summary = "Ranks developers and repositories by X-lab's OpenRank, carrying values from month to month.",
            .options = {{"tolerance", OptionType::real, "T",
                         "stop once a round changes the values by no more than this part of their sum (1e-10)"},
                        {"vertices", OptionType::values}},
            .needs = {.layouts = kOpenRankLayouts, .weights = true},
            .columns = {{"openrank", ColumnRole::quantity, "openrank"}}};
  }

  static OpenRankOptions options_of(const Call& call) {
    return {call.get<double>("tolerance").value_or(OpenRankOptions().tolerance)};
  }

  static void check(const Call& call) {
    if (options_of(call).tolerance <= 0) refuse_argument("the tolerance must be above 0");
  }

  static Outcome run(auto& engine, const Call& call) {
    const auto* const vertices = call.values<OpenRankVertex>("vertices");
    if (vertices == nullptr)
      refuse_argument("openrank needs the option 'vertices', with what each brings to the month");
    return one_column(openrank(engine, *vertices, options_of(call)));
  }
};

ALHENA_MEASURES(openrank, OpenRanks)

}  // namespace alhena::detail::builtin
