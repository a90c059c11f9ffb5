// misuse GRAPH VERTICES [MISTAKE]: a program for Gemini that prints its graph's edge count, or makes a mistake.
#include "core/graph.hpp"

int main(int argc, char** argv) {
  const MPI_Instance mpi(&argc, &argv);
  const std::string mistake = argc > 3 ? argv[3] : "";
  if (mistake == "doubles") Graph<double>().load_directed(argv[1], atoi(argv[2]));
  Graph<> graph;
  graph.load_directed(argv[1], atoi(argv[2]));
  if (mistake == "restore") graph.restore_vertex_array(graph.alloc_vertex_array<char>(), argv[1]);
  if (mistake == "assert") assert(argc < 0);
  Bitmap active(graph.vertices);
  active.fill();
  const auto signal = [&](VertexId target, VertexAdjList<Empty> sources) {
    if (mistake == "size") graph.emit(target, Empty());
    graph.emit(mistake == "vertex" ? graph.vertices : target, sources.end - sources.begin);
  };
  const auto slot = [&](VertexId target, int count) {
    if (mistake == "slot") graph.emit(target, count);
    return count;
  };
  if (mistake == "null") graph.process_edges<int, int>(nullptr, nullptr, nullptr, slot, &active);
  const int edges = graph.process_edges<int, int>({}, {}, signal, slot, &active);
  if (graph.partition_id == 0) printf("%d edges, %d threads\n", edges, graph.threads);
}
