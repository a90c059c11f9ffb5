// The measure is in analyzer/measures/bfs.cpp.
#include "alhena/app/builtin/toolkit.hpp"

using namespace alhena::app::detail;

int main(int argc, char** argv) {
  return run_builtin(argc, argv, "bfs", "toolkits/bfs graph.txt --source 6 --output depths.tsv", &kGeminiBfs);
}
