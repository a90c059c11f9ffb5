#include "alhena/algorithms/cdlp.hpp"

#include "alhena/analyzer/builtin.hpp"

namespace alhena::detail::builtin {

struct Communities {
  static Measure describe() {
    return {
        .name = "cdlp",
        .summary =
            "Finds communities by label propagation: in each round, a vertex takes its neighbours' commonest label.\n"
            "This is LDBC Graphalytics' benchmark, and often finds poor ones. For good communities, use leiden.",
        .options = {{"iterations", OptionType::count, "N", "rounds to run (10)"}},
        .needs = {kLabelPropagationLayouts},
        .columns = {{"cdlp", ColumnRole::group, "community", "communities"}}};
  }

  static std::uint64_t rounds(const Call& call) { return call.get<std::uint64_t>("iterations").value_or(10); }
  static std::vector<Setting> settings(const Call& call) { return {{"--iterations", rounds(call)}}; }

  static Outcome run(auto& engine, const Call& call) { return one_column(label_propagation(engine, rounds(call))); }
};

ALHENA_MEASURES(cdlp, Communities)

}  // namespace alhena::detail::builtin
