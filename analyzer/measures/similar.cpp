#include "alhena/algorithms/similar.hpp"

#include <algorithm>

#include "alhena/analyzer/builtin.hpp"

namespace alhena::detail::builtin {

struct Likeness {
  // In the order of SimilarityMeasure.
  static std::vector<std::string> choices() { return {"jaccard", "cosine", "overlap", "adamic-adar"}; }

  static Measure describe() {
    return {.name = "similar",
            .summary =
                "Finds the vertices that are like the source, by the neighbours that they share with it. Direction,\n"
                "weights, loops and parallel edges do not count.",
            .options = {{"source", OptionType::vertices, "A,B,...", "what to compare with; the most alike counts"},
                        {"measure", OptionType::choice, "", "how to score shared neighbours (jaccard)", 0, choices()}},
            .needs = {.layouts = kSimilarityLayouts, .simple = true},
            .columns = {{"similar", ColumnRole::match, "similarity"}}};
  }

  static void check(const Call& call) {
    if (!call.has("source")) refuse_argument("--source is missing: give the label of the vertex to compare with");
  }

  static Outcome run(auto& engine, const Call& call) {
    const std::vector<std::string> names = choices();
    const auto chosen = std::ranges::find(names, call.get<std::string>("measure").value_or(names.front()));
    const auto measure = static_cast<SimilarityMeasure>(chosen - names.begin());
    return one_column(similarity(engine, call.vertices("source"), measure));
  }
};

ALHENA_MEASURES(similar, Likeness)

}  // namespace alhena::detail::builtin
