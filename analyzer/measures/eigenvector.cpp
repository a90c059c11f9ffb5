// These three share their one step, which is so compiled once.
#include "alhena/algorithms/eigenvector.hpp"

#include "alhena/algorithms/hits.hpp"
#include "alhena/algorithms/katz.hpp"
#include "alhena/analyzer/builtin.hpp"
#include "alhena/core/base/wording.hpp"

namespace alhena::detail::builtin {

struct UntilSettled {
  static std::vector<MeasureOption> after(std::vector<MeasureOption> own) {
    own.push_back({"tolerance", OptionType::real, "T", "stop once the scores change by less than this part (1e-10)"});
    own.push_back({"iterations", OptionType::count, "N", "stop after N rounds instead"});
    return own;
  }

  static Convergence until(const Call& call) {
    return {call.get<double>("tolerance").value_or(Convergence().tolerance), call.get<std::uint64_t>("iterations")};
  }

  static void check(const Call& call) {
    if (call.has("tolerance") && call.has("iterations")) refuse_argument("give --tolerance or --iterations, not both");
    if (const char* problem = until(call).problem()) refuse_argument(problem);
  }

  static std::vector<Setting> settings(const Call& call) {
    const Convergence given = until(call);
    return {given.iterations ? Setting("--iterations", given.iterations) : Setting("--tolerance", given.tolerance)};
  }
};

struct EigenvectorScores : UntilSettled {
  static Measure describe() {
    return {
        .name = "eigenvector",
        .summary =
            "Ranks vertices by eigenvector centrality: a score is in proportion to the sum of the scores that point\n"
            "to it. Weights count, and the scores' squares sum to 1.",
        .options = after({}),
        .needs = {.layouts = kEigenvectorLayouts, .weights = true},
        .columns = {{"eigenvector", ColumnRole::quantity, "eigenvector"}}};
  }

  static Outcome run(auto& engine, const Call& call) {
    EigenvectorCentrality result = eigenvector_centrality(engine, until(call));
    return one_column(std::move(result.score), {figure_of(result.eigenvalue, engine.graph(), call)});
  }

  // A cycle's eigenvalue is at least its least weight.
  static Figure figure_of(double eigenvalue, const Graph<>& graph, const Call& call) {
    const bool has_no_cycle = graph.is_directed() && !call.has("iterations") && eigenvalue < graph.weights().least / 2;
    if (!has_no_cycle) return {"eigenvalue", eigenvalue, "The greatest eigenvalue is " + rounded(eigenvalue)};
    return {
        "eigenvalue", 0,
        "The graph has no cycle, so its eigenvalue is 0 and the scores mean little. Give --undirected, or use katz"};
  }
};

struct KatzScores : UntilSettled {
  static Measure describe() {
    return {
        .name = "katz",
        .summary =
            "Ranks vertices by Katz centrality: the walks that end at them, of which a longer one counts for less.\n"
            "Weights count, and the scores' squares sum to 1.",
        .options = after({{"alpha", OptionType::real, "A", "what each edge multiplies a walk by (0.1)"},
                          {"beta", OptionType::real, "B", "each vertex's own score, which shows with --raw (1)"},
                          {"raw", OptionType::flag, "", "do not scale the scores"}}),
        .needs = {.layouts = kKatzLayouts, .weights = true},
        .columns = {{"katz", ColumnRole::quantity, "katz"}}};
  }

  static KatzOptions options_of(const Call& call) {
    const KatzOptions usual{};
    return {.alpha = call.get<double>("alpha").value_or(usual.alpha),
            .beta = call.get<double>("beta").value_or(usual.beta),
            .normalized = call.get<bool>("raw") != true,
            .until = until(call)};
  }

  static void check(const Call& call) {
    UntilSettled::check(call);
    if (const char* problem = options_of(call).problem()) refuse_argument(problem);
  }

  // The others only scale the last round's scores.
  static std::vector<Setting> settings(const Call& call) {
    return {{"--alpha", options_of(call).alpha}, UntilSettled::settings(call).front()};
  }

  static Outcome run(auto& engine, const Call& call) { return one_column(katz_centrality(engine, options_of(call))); }
};

struct HubScores : UntilSettled {
  static Measure describe() {
    return {
        .name = "hits",
        .summary =
            "Ranks vertices as hubs, which point to good authorities, and as authorities, which good hubs point to.\n"
            "Weights count, and each kind of score sums to 1.",
        .options = after({}),
        .needs = {.layouts = kHubsLayouts, .weights = true},
        .columns = {{"hub", ColumnRole::quantity, "hub"}, {"authority", ColumnRole::quantity, "authority"}}};
  }

  static Outcome run(auto& engine, const Call& call) {
    HubsAndAuthorities scores = hubs_and_authorities(engine, until(call));
    return {{Column({}, std::move(scores.hub.values)), Column({}, std::move(scores.authority.values))}};
  }
};

ALHENA_MEASURES(eigenvector, EigenvectorScores, KatzScores, HubScores)

}  // namespace alhena::detail::builtin
