// The measure is in analyzer/measures/pagerank.cpp.
#include "alhena/app/builtin/toolkit.hpp"

using namespace alhena::app::detail;

int main(int argc, char** argv) {
  return run_builtin(argc, argv, "pagerank", "srun -N 2 toolkits/pagerank graph.dat --top 20 --output ranks.tsv",
                     &kGeminiPageRank);
}
