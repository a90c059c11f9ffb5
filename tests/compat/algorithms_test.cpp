// Programs in Gemini's style, against loops over the edge list.
#include <numeric>

#include "tests/compat/gemini_graph.hpp"

namespace {

// The least sum of `cost(edge)` on a path to each vertex, on top of the `values` that the vertices start with.
template <class T, class Cost>
std::vector<T> relaxed(const EdgeList& list, std::vector<T> values, const Cost& cost) {
  for (bool changed = true; std::exchange(changed, false);) {
    for (const TestEdge& edge : list.edges) {
      if (values[edge.source] + cost(edge) >= values[edge.target]) continue;
      values[edge.target] = values[edge.source] + cost(edge);
      changed = true;
    }
  }
  return values;
}

EdgeList reversed(EdgeList list) {
  for (TestEdge& edge : list.edges) std::swap(edge.source, edge.target);
  return list;
}

// The same by steps, which start from the active vertices.
template <class EdgeData, class T, class Cost>
std::vector<T> relax(Graph<EdgeData>& graph, const std::vector<T>& start, Bitmap active, const Cost& cost) {
  T* value = graph.template alloc_vertex_array<T>();
  std::ranges::copy(start, value);
  for (uint64_t changed = 1; changed > 0;) {
    Bitmap next(graph.vertices);
    const auto lower = [&](VertexId target, T offer) {
      const bool lowered = write_min(&value[target], offer);
      if (lowered) next.set_bit(target);
      return lowered;
    };
    changed =
        graph.template process_edges<uint64_t, T>([&](VertexId source) { graph.emit(source, value[source]); },
                                                  [&](VertexId, T so_far, VertexAdjList<EdgeData> targets) {
                                                    int count = 0;
                                                    for (auto* entry = targets.begin; entry != targets.end; ++entry) {
                                                      count += lower(entry->neighbour, so_far + cost(*entry));
                                                    }
                                                    return count;
                                                  },
                                                  [&](VertexId target, VertexAdjList<EdgeData> sources) {
                                                    for (auto* entry = sources.begin; entry != sources.end; ++entry) {
                                                      if (active.get_bit(entry->neighbour))
                                                        graph.emit(target, value[entry->neighbour] + cost(*entry));
                                                    }
                                                  },
                                                  lower, &active);
    active = next;
  }
  return collect(graph, value);
}

template <class EdgeData, class Weight>
void expect_shortest_paths(const Weight& weight) {
  for (const EdgeList& list : assorted_graphs()) {
    const auto graph = load<EdgeData>(list);
    auto* const large = graph->template alloc_vertex_array<char[1000]>();  // so that steps try prefetching
    std::vector<double> start(list.vertices, INFINITY);
    start[0] = 0;
    Bitmap root(list.vertices);
    root.set_bit(0);
    const auto cost = [&](const AdjUnit<EdgeData>& entry) { return weight(entry.edge_data); };
    const auto plain_cost = [&](const TestEdge& edge) { return weight(static_cast<EdgeData>(edge.weight)); };
    EXPECT_EQ(relax(*graph, start, root, cost), relaxed(list, start, plain_cost));
    graph->transpose();
    EXPECT_EQ(relax(*graph, start, root, cost), relaxed(reversed(list), start, plain_cost));
    graph->dealloc_vertex_array(large);
  }
}

TEST(GeminiPrograms, FindShortestPathsForwardAndTransposed) {
  expect_shortest_paths<float>([](float weight) { return double{weight}; });
}

TEST(GeminiPrograms, MayHaveEdgeDataOfTheirOwn) {
  struct Toll {
    Toll() = default;
    explicit Toll(float weight) : parts{1, 2, static_cast<uint16_t>(weight)} {}
    uint16_t parts[3];
  };
  expect_shortest_paths<Toll>([](Toll toll) { return 1.0 * toll.parts[0] + toll.parts[1] * toll.parts[2]; });
}

TEST(GeminiPrograms, FindComponentsOfAGraphMadeUndirected) {
  for (const EdgeList& list : assorted_graphs()) {
    EdgeList both = reversed(list);
    both.edges.insert(both.edges.end(), list.edges.begin(), list.edges.end());
    std::vector<VertexId> ids(list.vertices);
    std::iota(ids.begin(), ids.end(), 0);
    const auto nothing = [](const auto&) { return 0U; };
    EXPECT_EQ(relax(*load<Empty>(list, true), ids, everything(list.vertices), nothing), relaxed(both, ids, nothing));
  }
}

// Walks are sums, so an edge that was lost or doubled would show.
TEST(GeminiPrograms, CountWalks) {
  for (const EdgeList& list : assorted_graphs()) {
    const auto graph = load<Empty>(list);
    const Bitmap all = everything(list.vertices);
    std::vector<double> expected(list.vertices, 1);
    double* walks = graph->alloc_vertex_array<double>();
    graph->fill_vertex_array(walks, 1.0);
    for (int length = 0; length < 3; ++length) {
      double* longer = graph->alloc_interleaved_vertex_array<double>();
      graph->process_edges<int, double>(
          nullptr, nullptr,
          [&](VertexId target, VertexAdjList<Empty> sources) {
            double sum = 0;
            for (auto* entry = sources.begin; entry != sources.end; ++entry) sum += walks[entry->neighbour];
            graph->emit(target, sum);
          },
          [&](VertexId target, double sum) {
            write_add(&longer[target], sum);
            return 0;
          },
          &all);
      graph->dealloc_vertex_array(std::exchange(walks, longer));
      const std::vector<double> shorter = std::exchange(expected, std::vector<double>(list.vertices));
      for (const TestEdge& edge : list.edges) expected[edge.target] += shorter[edge.source];
    }
    EXPECT_EQ(graph->process_vertices<double>([&](VertexId v) { return walks[v]; }, &all),
              std::accumulate(expected.begin(), expected.end(), 0.0));
    EXPECT_EQ(collect(*graph, walks), expected);
  }
}

}  // namespace
