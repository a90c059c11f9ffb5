#include "alhena/algorithms/info.hpp"

#include <algorithm>

#include "alhena/analyzer/measures/cc.hpp"
#include "alhena/core/base/wording.hpp"

namespace alhena::detail::builtin {

struct Overview {
  static Measure describe() {
    return {.name = "info",
            .summary =
                "Describes a graph: its size, direction, kinds, loops, parallel edges, unlinked vertices, degrees,\n"
                "weights and components, and whatever its file records of its making.",
            .needs = {.layouts = kComponentsLayouts, .weights = true}};
  }

  static Outcome run(auto& engine, const Call&) { return {{}, figures_of(engine.graph(), graph_info(engine))}; }

  static std::vector<Figure> figures_of(const Graph<>& graph, const GraphInfo& info) {
    std::vector<Figure> figures;
    const auto add = [&](const std::string& name, double value, const std::string& shown) {
      std::string words = name;
      std::replace(words.begin(), words.end(), '_', ' ');
      figures.push_back({name, value, words + ": " + shown});
    };
    const auto add_count = [&](const std::string& name, std::uint64_t count) {
      add(name, static_cast<double>(count), with_commas(count));
    };
    const auto add_real = [&](const std::string& name, double value) { add(name, value, rounded(value)); };

    add_count("vertices", graph.vertices());
    add_count("edges", graph.edges());
    add_count("loops", info.loops);
    add_count("parallel_edges", info.parallel_edges);
    add_count("unlinked_vertices", info.unlinked_vertices);
    add_count("least_degree", info.least_degree);
    add_real("mean_degree", info.mean_degree);
    add_count("greatest_degree", info.greatest_degree);
    if (graph.is_directed()) {
      add_count("greatest_in_degree", info.greatest_in_degree);
      add_count("greatest_out_degree", info.greatest_out_degree);
    }
    if (graph.has_edge_data() && graph.edges() > 0) {
      add_real("least_weight", graph.weights().least);
      add_real("mean_weight", info.total_weight / static_cast<double>(graph.edges()));
      add_real("greatest_weight", graph.weights().greatest);
      add_real("total_weight", info.total_weight);
    }
    add_count("components", info.components.count);
    add_count("largest_component", info.components.largest_size);
    return figures;
  }
};

ALHENA_MEASURES(info, Overview)

}  // namespace alhena::detail::builtin
