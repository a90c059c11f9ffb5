// Edge lists for tests of Gemini's interface, and graphs loaded from them as a program would.
#pragma once

#include <gtest/gtest.h>

#include <memory>
#include <string>
#include <vector>

#include "core/graph.hpp"
#include "tests/support/files.hpp"

struct TestEdge {
  VertexId source;
  VertexId target;
  float weight;
};

struct EdgeList {
  VertexId vertices;
  std::vector<TestEdge> edges;
};

// Hubs, loops, parallel edges and unlinked vertices, with a last word of the bitmap that is not full.
EdgeList skewed_graph();

// That, a long path, a star, one edge and nothing.
std::vector<EdgeList> assorted_graphs();

// The test's frame starts MPI only under a launcher.
void start_mpi();

template <class EdgeData>
std::unique_ptr<Graph<EdgeData>> load(const EdgeList& list, bool both_ways = false) {
  std::vector<EdgeUnit<EdgeData>> records(list.edges.size());
  for (size_t i = 0; i < records.size(); ++i) {
    records[i].src = list.edges[i].source;
    records[i].dst = list.edges[i].target;
    if constexpr (!std::is_empty_v<EdgeData>) records[i].edge_data = static_cast<EdgeData>(list.edges[i].weight);
  }
  const alhena::test::Scratch scratch;
  const std::string path =
      scratch.write("graph", {reinterpret_cast<const char*>(records.data()), records.size() * sizeof records[0]});
  start_mpi();
  auto graph = std::make_unique<Graph<EdgeData>>();
  both_ways ? graph->load_undirected_from_directed(path, list.vertices) : graph->load_directed(path, list.vertices);
  return graph;
}

// Every owner's entries, on every rank. Frees the array.
template <class EdgeData, class T>
std::vector<T> collect(Graph<EdgeData>& graph, T* array) {
  for (int root = 0; root < graph.partitions; ++root) graph.gather_vertex_array(array, root);
  std::vector<T> values(array, array + graph.vertices);
  graph.dealloc_vertex_array(array);
  return values;
}

inline Bitmap everything(VertexId vertices) {
  Bitmap all(vertices);
  all.fill();
  return all;
}
