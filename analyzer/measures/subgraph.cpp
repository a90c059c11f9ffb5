#include "alhena/core/engine/subgraph.hpp"

#include "alhena/algorithms/component_sizes.hpp"
#include "alhena/algorithms/neighbourhood.hpp"
#include "alhena/analyzer/measures/cc.hpp"
#include "alhena/core/base/wording.hpp"
#include "alhena/core/io/label_lookup.hpp"

namespace alhena::detail::builtin {

template <class T>
struct Equals {
  View<const T> values;
  T wanted;
  ALHENA_HD bool operator()(Vertex vertex) const { return values[vertex] == wanted; }
};

struct AtLeast {
  Weight least;
  ALHENA_HD bool operator()(Weight weight) const { return weight >= least; }
};

struct EveryVertex {
  ALHENA_HD bool operator()(Vertex) const { return true; }
};

// Its product is a std::shared_ptr<Cutout>.
struct Excerpt {
  static constexpr std::uint64_t kDefaultHops = 1;

  static Measure describe() {
    return {.name = "subgraph",
            .summary = "Keeps some vertices, and the edges among them.",
            .options = {{"keep", OptionType::values},
                        {"min-weight", OptionType::real, "W", "keep the edges of weight W or more, and every vertex"},
                        {"around", OptionType::vertices, "A,B,...", "keep these vertices, and those near them"},
                        {"hops", OptionType::count, "K", "how near, ignoring direction (1)"},
                        {"largest-component", OptionType::flag, "", "keep the largest component, ignoring direction"}},
            .needs = {.layouts = kNeighbourhoodLayouts, .weights = true}};
  }

  static void check(const Call& call) {
    if (call.has("hops") && !call.has("around")) refuse_argument("--hops needs --around, to say where they start");
    const int choices = int{call.has("keep")} + int{call.has("min-weight")} + int{call.has("around")} +
                        int{call.get<bool>("largest-component") == true};
    if (choices != 1) refuse_argument("give one of keep, min-weight, around and largest-component at a time");
  }

  static Outcome run(auto& engine, const Call& call) {
    const Graph<>& graph = engine.graph();
    const auto cut = [&](const auto& keeps_vertex, const std::string& choice) {
      return outcome_of(graph, cut_out(engine, keeps_vertex, EveryEdge{}), choice);
    };
    if (const auto* const listed = call.values<bool>("keep")) {
      const auto is_listed = engine.from_host(*listed);
      return cut(ValueOf<bool>{is_listed.view()}, "the vertices of a list");
    }
    if (call.has("around")) {
      const std::uint64_t hops = call.get<std::uint64_t>("hops").value_or(kDefaultHops);
      const auto depth = neighbourhood(engine, call.vertices("around"), hops);
      const std::vector<std::string> centres =
          fetch_labels(graph.communicator(), graph.labels(), call.vertices("around"));
      return cut(IsReached{depth.view()}, counted(hops, "hop") + " around " + joined(centres));
    }
    if (const auto least = call.get<double>("min-weight")) {
      if (!graph.has_edge_data()) refuse_argument("--min-weight needs weights, and the graph has none");
      return outcome_of(graph, cut_out(engine, EveryVertex{}, AtLeast{*least}),
                        "the edges of weight " + rounded(*least) + " or more");
    }
    const auto component = engine.from_host(connected_components(engine));
    return cut(Equals<VertexId>{component.view(), component_sizes(engine, component.view()).largest},
               "the largest component");
  }

  static Outcome outcome_of(const Graph<>& graph, Cutout cutout, const std::string& choice) {
    cutout.info.provenance.facts.push_back({"subgraph", choice});
    const VertexId vertices = graph.communicator().sum(VertexId{cutout.origin.size()});
    const EdgeCount edges = graph.communicator().sum(EdgeCount{cutout.edges.edges.size()});
    return {{},
            {{"vertices", static_cast<double>(vertices), "Kept " + counted(vertices, "vertex", "vertices")},
             {"edges", static_cast<double>(edges), "Kept " + counted(edges, "edge")}},
            std::make_shared<Cutout>(std::move(cutout))};
  }
};

ALHENA_MEASURES(subgraph, Excerpt)

}  // namespace alhena::detail::builtin
