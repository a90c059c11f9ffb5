#include "alhena/algorithms/path.hpp"

#include "alhena/analyzer/measures/sssp.hpp"
#include "alhena/analyzer/path_step.hpp"
#include "alhena/core/base/wording.hpp"
#include "alhena/core/io/label_lookup.hpp"

namespace alhena::detail::builtin {

struct OnePath {
  static Measure describe() {
    return {
        .name = "path",
        .summary = "Finds one shortest path from the source to the target, and prints it a step a line.",
        .options = {source_option(), {"target", OptionType::vertex, "LABEL", "where the path ends"}, weights_option()},
        .needs = {.layouts = kSsspLayouts, .weights = true, .merge = MergeWeights::least}};
  }

  static void check(const Call& call) {
    if (!call.has("target")) refuse_argument("--target is missing: give the label where the path ends");
  }

  static Outcome run(auto& engine, const Call& call) {
    const std::vector<VertexId> ends{call.vertex("source"), call.vertex("target")};
    return outcome_of(engine.graph(), ends, shortest_path(engine, ends[0], ends[1], weight_meaning(call)));
  }

  static Outcome outcome_of(const Graph<>& graph, const std::vector<VertexId>& ends, const ShortestPath& path) {
    const bool exists = !path.vertices.empty();
    const std::vector<std::string> labels =
        fetch_labels(graph.communicator(), graph.labels(), exists ? path.vertices : ends);
    std::vector<PathStep> steps(path.vertices.size());
    for (std::size_t i = 0; i < steps.size(); ++i) steps[i] = {labels[i], path.distances[i]};

    Outcome outcome{.product = steps};
    if (exists) {
      const double length = path.distances.back();
      outcome.figures = {{"length", length, "length: " + rounded(length)},
                         {"hops", static_cast<double>(steps.size() - 1), "hops: " + with_commas(steps.size() - 1)}};
    } else {
      const std::string route = " from " + printable(labels.front()) + " to " + printable(labels.back());
      const char* const hint = graph.is_directed() ? ". To follow edges both ways, give --undirected" : "";
      outcome.figures = {{"length", Min::identity<double>(), "There is no path" + route + hint}};
    }
    return outcome;
  }
};

ALHENA_MEASURES(path, OnePath)

}  // namespace alhena::detail::builtin
