#include "tests/compat/gemini_graph.hpp"

#include <random>

EdgeList skewed_graph() {
  EdgeList list{3001, {}};
  std::mt19937 random(1);
  const auto end = [&] { return static_cast<VertexId>(random() % (1 + random() % 2900) * 7 % list.vertices); };
  for (int i = 0; i < 60000; ++i) list.edges.push_back({end(), end(), static_cast<float>(1 + random() % 64)});
  list.edges.insert(list.edges.end(), {{0, 0, 1}, {0, 3000, 2}, {0, 3000, 1}});
  return list;
}

std::vector<EdgeList> assorted_graphs() {
  EdgeList path{200, {}};
  for (VertexId v = 1; v < path.vertices; ++v) path.edges.push_back({v - 1, v, 0.5F});
  EdgeList star{128, {}};
  for (VertexId v = 2; v < star.vertices; ++v) star.edges.push_back({v, 0, 1});
  return {skewed_graph(), path, star, {2, {{0, 1, 3}}}, {5, {}}};
}

void start_mpi() {
  int started = 0;
  MPI_Initialized(&started);
  if (started != 0) return;
  static const MPI_Instance instance(nullptr, nullptr);
}
