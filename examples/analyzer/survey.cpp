// survey GRAPH SOURCE TABLE: three measures on one load, with no template, MPI or CUDA in sight.
#include <cstdio>

#include "alhena/analyzer/analyzer.hpp"

int main(int argc, char** argv) try {
  if (argc != 4) return std::fputs("Usage: survey GRAPH SOURCE TABLE\n", stderr), 2;
  alhena::Analyzer analyzer(argv[1]);
  alhena::Table table = analyzer.run("pagerank", {{"damping", 0.9}});
  table.append(analyzer.run("sssp", {{"source", argv[2]}}));
  table.append(analyzer.run("cc"));
  table.write(argv[3]);

  const auto rank = table["pagerank"].as<double>();
  std::size_t best = 0;
  for (std::size_t row = 0; row < rank.size(); ++row) best = rank[row] > rank[best] ? row : best;
  std::printf("%s leads, with %.4f\n", table.label(best).c_str(), rank[best]);
} catch (const alhena::Error& error) {
  std::fprintf(stderr, "survey: %s\n", error.what());
  return error.kind() == alhena::ErrorKind::argument ? 2 : 1;
}
