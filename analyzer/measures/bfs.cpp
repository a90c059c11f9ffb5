#include "alhena/algorithms/bfs.hpp"

#include "alhena/analyzer/builtin.hpp"

namespace alhena::detail::builtin {

struct Depths {
  static Measure describe() {
    return {.name = "bfs",
            .summary =
                "Finds each vertex's depth: the fewest edges on a path to it from the source, or inf if there is none.",
            .options = {source_option()},
            .needs = {kBfsLayouts},
            .columns = {{"bfs", ColumnRole::distance, "depth"}}};
  }

  static Outcome run(auto& engine, const Call& call) { return one_column(bfs(engine, call.vertex("source"))); }
};

ALHENA_MEASURES(bfs, Depths)

}  // namespace alhena::detail::builtin
