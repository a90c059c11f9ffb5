// The measure is in analyzer/measures/scc.cpp.
#include "alhena/app/builtin/toolkit.hpp"

using namespace alhena::app::detail;

int main(int argc, char** argv) {
  return run_builtin(argc, argv, "scc", "toolkits/scc graph.txt --output components.tsv");
}
