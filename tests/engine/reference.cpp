#include "tests/engine/reference.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <set>

namespace alhena::test::reference {

std::vector<std::set<VertexId>> neighbour_sets(const TestGraph& graph) {
  std::vector<std::set<VertexId>> neighbours(graph.vertices);
  for (const TestEdge& edge : graph.edges) {
    if (edge.source == edge.target) continue;
    neighbours[edge.source].insert(edge.target);
    neighbours[edge.target].insert(edge.source);
  }
  return neighbours;
}

namespace {

std::vector<VertexId> all_ids(const TestGraph& graph) {
  std::vector<VertexId> ids(graph.vertices);
  std::iota(ids.begin(), ids.end(), 0);
  return ids;
}

}  // namespace

std::vector<double> pagerank(const TestGraph& graph, std::uint64_t iterations, std::vector<double> personalization) {
  const std::vector<TestEdge> arcs = graph.arcs();
  personalization.resize(graph.vertices, 1);
  const double preferences = std::accumulate(personalization.begin(), personalization.end(), 0.0);
  std::vector<double> out_weight(graph.vertices);
  for (const TestEdge& arc : arcs) out_weight[arc.source] += arc.weight;
  std::vector<double> rank(graph.vertices, 1 / static_cast<double>(graph.vertices));
  for (std::uint64_t round = 0; round < iterations; ++round) {
    double teleport = 0.15;
    for (const VertexId id : all_ids(graph)) teleport += out_weight[id] == 0 ? 0.85 * rank[id] : 0;
    std::vector<double> next(graph.vertices);
    for (const VertexId id : all_ids(graph)) next[id] = teleport * personalization[id] / preferences;
    for (const TestEdge& arc : arcs) {
      if (arc.weight > 0) next[arc.target] += 0.85 * rank[arc.source] * arc.weight / out_weight[arc.source];
    }
    rank = next;
  }
  return rank;
}

std::vector<std::uint32_t> depths(const TestGraph& graph, VertexId source) {
  TestGraph unweighted = graph;
  unweighted.weighted = false;
  const std::optional<std::vector<double>> hops = distances(unweighted, source);
  std::vector<std::uint32_t> depth;
  for (const double count : *hops) depth.push_back(std::isinf(count) ? kUnreached : static_cast<std::uint32_t>(count));
  return depth;
}

std::optional<std::vector<double>> distances(const TestGraph& graph, VertexId source) {
  const std::vector<TestEdge> arcs = graph.arcs();
  std::vector<double> distance(graph.vertices, INFINITY);
  distance[source] = 0;
  for (VertexId round = 0; round < graph.vertices; ++round) {
    const std::vector<double> before = distance;
    for (const TestEdge& arc : arcs)
      distance[arc.target] = std::min(distance[arc.target], distance[arc.source] + arc.weight);
    if (distance == before) return distance;
  }
  return std::nullopt;
}

std::vector<VertexId> components(const TestGraph& graph) {
  std::vector<VertexId> label = all_ids(graph);
  for (std::vector<VertexId> before; label != before;) {
    before = label;
    for (const TestEdge& edge : graph.edges)
      label[edge.source] = label[edge.target] = std::min(label[edge.source], label[edge.target]);
  }
  return label;
}

std::vector<double> dependencies(const TestGraph& graph, const std::vector<VertexId>& sources) {
  std::vector<double> total(graph.vertices);
  for (const VertexId source : sources) {
    const std::vector<std::uint32_t> depth = depths(graph, source);
    std::vector<TestEdge> steps = graph.arcs();
    std::erase_if(steps, [&](const TestEdge& arc) {
      return depth[arc.source] == kUnreached || depth[arc.target] != depth[arc.source] + 1;
    });
    std::ranges::sort(steps, {}, [&](const TestEdge& arc) { return depth[arc.source]; });
    std::vector<long double> paths(graph.vertices);
    std::vector<long double> dependency(graph.vertices);
    paths[source] = 1;
    for (const TestEdge& arc : steps) paths[arc.target] += paths[arc.source];
    std::ranges::reverse(steps);
    for (const TestEdge& arc : steps)
      dependency[arc.source] += paths[arc.source] / paths[arc.target] * (1 + dependency[arc.target]);
    for (const VertexId id : all_ids(graph)) total[id] += id == source ? 0 : static_cast<double>(dependency[id]);
  }
  return total;
}

std::vector<VertexId> label_propagation(const TestGraph& graph, std::uint64_t iterations) {
  std::vector<VertexId> label = all_ids(graph);
  for (std::uint64_t round = 0; round < iterations; ++round) {
    std::vector<std::map<VertexId, int>> votes(graph.vertices);
    for (const TestEdge& arc : graph.arcs()) {
      ++votes[arc.target][label[arc.source]];
      if (graph.directed) ++votes[arc.source][label[arc.target]];
    }
    for (const VertexId id : all_ids(graph)) {
      const auto winner = std::ranges::max_element(votes[id], {}, [](const auto& vote) { return vote.second; });
      if (winner != votes[id].end()) label[id] = winner->first;
    }
  }
  return label;
}

std::vector<double> clustering(const TestGraph& graph) {
  std::vector<std::set<VertexId>> targets(graph.vertices);
  for (const TestEdge& arc : graph.arcs()) targets[arc.source].insert(arc.target);
  std::vector<double> coefficient;
  for (const std::set<VertexId>& neighbours : neighbour_sets(graph)) {
    double edges = 0;
    for (const VertexId from : neighbours) {
      for (const VertexId to : targets[from]) edges += to != from && neighbours.contains(to) ? 1 : 0;
    }
    const auto degree = static_cast<double>(neighbours.size());
    coefficient.push_back(degree < 2 ? 0 : edges / (degree * (degree - 1)));
  }
  return coefficient;
}

std::uint64_t triangles(const TestGraph& graph) {
  const std::vector<std::set<VertexId>> neighbours = neighbour_sets(graph);
  std::uint64_t count = 0;
  for (const VertexId a : all_ids(graph)) {
    for (const VertexId b : neighbours[a]) {
      if (b > a)
        count += std::ranges::count_if(neighbours[b], [&](VertexId c) { return c > b && neighbours[a].contains(c); });
    }
  }
  return count;
}

std::vector<std::uint32_t> cores(const TestGraph& graph) {
  std::vector<std::set<VertexId>> neighbours = neighbour_sets(graph);
  std::vector<std::uint32_t> core(graph.vertices);
  for (std::uint32_t k = 1; std::ranges::any_of(neighbours, [](const auto& set) { return !set.empty(); }); ++k) {
    for (bool removed = true; std::exchange(removed, false);) {
      for (const VertexId id : all_ids(graph)) {
        if (neighbours[id].empty() || neighbours[id].size() >= k) continue;
        for (const VertexId other : std::exchange(neighbours[id], {})) neighbours[other].erase(id);
        removed = true;
      }
    }
    for (const VertexId id : all_ids(graph)) core[id] = neighbours[id].empty() ? core[id] : k;
  }
  return core;
}

}  // namespace alhena::test::reference
