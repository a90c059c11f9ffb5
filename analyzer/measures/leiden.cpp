#include "alhena/algorithms/leiden.hpp"

#include "alhena/analyzer/builtin.hpp"

// Every toolkit's report needs it on the CPU, so communities.cpp has compiled that.
extern template alhena::LeidenResult alhena::leiden(Engine<Cpu>&, const LeidenOptions&);

namespace alhena::detail::builtin {

struct Leiden {
  static Measure describe() {
    return {
        .name = "leiden",
        .summary =
            "Finds communities by the Leiden method, with weights and ignoring direction, and gives each vertex the\n"
            "smallest label in its own. Every community is connected, and a seed always gives the same ones.",
        .options = {{"objective", OptionType::choice, "", "what to maximise (modularity)", 0, {"modularity", "cpm"}},
                    {"resolution", OptionType::real, "X", "more gives smaller communities (1)"},
                    {"seed", OptionType::count, "N", "for the order of the moves (1)"},
                    {"iterations", OptionType::count, "N",
                     "times to improve on its own result (until that stops paying)", 1}},
        .needs = {.layouts = kLeidenLayouts, .weights = true},
        .columns = {{"leiden", ColumnRole::group, "community", "communities"}}};
  }

  static LeidenOptions options(const Call& call) {
    return {call.get<std::string>("objective") == "cpm" ? Objective::cpm : Objective::modularity,
            call.get<double>("resolution").value_or(1), call.get<std::uint64_t>("seed").value_or(1),
            call.get<std::uint64_t>("iterations")};
  }

  static void check(const Call& call) {
    if (const char* problem = options(call).problem()) refuse_argument(problem);
  }

  static Outcome run(auto& engine, const Call& call) {
    const LeidenOptions asked = options(call);
    LeidenResult result = leiden(engine, asked);
    const bool is_usual = asked.objective == Objective::cpm || asked.resolution == 1;
    const std::string name = is_usual ? "The modularity is " : "At this resolution, the modularity is ";
    return one_column(std::move(result.communities),
                      {{"modularity", result.modularity, name + std::to_string(result.modularity)}});
  }
};

ALHENA_MEASURES(leiden, Leiden)

}  // namespace alhena::detail::builtin
