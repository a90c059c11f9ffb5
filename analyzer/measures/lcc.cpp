#include "alhena/algorithms/lcc.hpp"

#include "alhena/analyzer/builtin.hpp"
#include "alhena/core/base/wording.hpp"

namespace alhena::detail::builtin {

struct Coefficients {
  static Measure describe() {
    return {
        .name = "lcc",
        .summary =
            "Finds the share of the possible edges among each vertex's neighbours that exist, and counts triangles.",
        .needs = {kClusteringLayouts},
        .columns = {{"lcc", ColumnRole::quantity, "clustering"}}};
  }

  static Outcome run(auto& engine, const Call&) {
    auto [coefficient, triangles] = local_clustering(engine);
    return one_column(std::move(coefficient),
                      {{"triangles", static_cast<double>(triangles), "Found " + counted(triangles, "triangle")}});
  }
};

ALHENA_MEASURES(lcc, Coefficients)

}  // namespace alhena::detail::builtin
