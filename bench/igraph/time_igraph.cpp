// Times Debian's igraph for bench/peers.py, which calls
//   igraph WEIGHTED_GEMINI_FILE VERTICES SOURCE PATIENCE FOLDER ALGORITHM...
// Loading is slow, so one load serves them all. Each runs in a child that is stopped after PATIENCE seconds, prints its
// time, and leaves a double for each vertex in FOLDER/ALGORITHM.
#include <fmt/core.h>
#include <igraph.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <span>
#include <string>
#include <vector>

namespace {

struct Record {
  std::uint32_t source;
  std::uint32_t target;
  float weight;
};

struct Input {
  igraph_t graph;
  igraph_vector_t weights;
  igraph_integer_t source;
};

template <class Work>
void print_time(const std::string& name, const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  fmt::print("{} {}\n", name, std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
  std::fflush(stdout);
}

void load(Input& input, const std::string& path, igraph_integer_t vertices) {
  const auto edges = static_cast<igraph_integer_t>(std::filesystem::file_size(path) / sizeof(Record));
  igraph_vector_int_t ends;
  igraph_vector_int_init(&ends, 2 * edges);
  igraph_vector_init(&input.weights, edges);
  std::ifstream file(path, std::ios::binary);
  Record record{};
  for (igraph_integer_t edge = 0; file.read(reinterpret_cast<char*>(&record), sizeof record); ++edge) {
    VECTOR(ends)[2 * edge] = record.source;
    VECTOR(ends)[2 * edge + 1] = record.target;
    VECTOR(input.weights)[edge] = record.weight;
  }
  igraph_create(&input.graph, &ends, vertices, true);
  igraph_vector_int_destroy(&ends);
}

std::vector<double> compute(Input& input, const std::string& name) {
  igraph_t* const graph = &input.graph;
  const igraph_vs_t source = igraph_vss_1(input.source);
  const igraph_vs_t all = igraph_vss_all();
  igraph_matrix_t row;
  igraph_vector_int_t integers;
  igraph_matrix_init(&row, 0, 0);
  igraph_vector_int_init(&integers, 0);
  if (name == "kcore") igraph_to_undirected(graph, IGRAPH_TO_UNDIRECTED_COLLAPSE, nullptr);
  print_time(name, [&] {
    if (name == "bfs") igraph_distances(graph, &row, source, all, IGRAPH_OUT);
    if (name == "sssp") igraph_distances_dijkstra(graph, &row, source, all, &input.weights, IGRAPH_OUT);
    if (name == "bc") igraph_betweenness_subset(graph, &row.data, all, true, source, all, nullptr);
    if (name == "cc") igraph_connected_components(graph, &integers, nullptr, nullptr, IGRAPH_WEAK);
    if (name == "kcore") igraph_coreness(graph, &integers, IGRAPH_ALL);
  });
  if (igraph_vector_int_empty(&integers)) return {row.data.stor_begin, row.data.end};
  return {integers.stor_begin, integers.end};
}

}  // namespace

int main(int argc, char** argv) {
  const std::vector<std::string> words(argv, argv + argc);
  if (words.size() < 7) {
    fmt::print(stderr, "This program is for bench/peers.py.\n");
    return 2;
  }
  Input input{.source = std::stoll(words[3])};
  print_time("load", [&] { load(input, words[1], std::stoll(words[2])); });
  for (const std::string& name : std::span(words).subspan(6)) {
    if (fork() == 0) {
      alarm(std::stoi(words[4]));
      const std::vector<double> values = compute(input, name);
      alarm(0);
      std::ofstream(words[5] + "/" + name, std::ios::binary)
          .write(reinterpret_cast<const char*>(values.data()), std::ssize(values) * std::streamsize{sizeof(double)});
      return 0;
    }
    int status = 0;
    wait(&status);
    if (status != 0 && !(WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM)) return 1;
  }
}
