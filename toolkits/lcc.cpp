// The measure is in analyzer/measures/lcc.cpp.
#include "alhena/app/builtin/toolkit.hpp"

using namespace alhena::app::detail;

int main(int argc, char** argv) {
  return run_builtin(argc, argv, "lcc", "toolkits/lcc graph.txt --undirected --output clustering.tsv");
}
