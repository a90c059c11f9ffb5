// The measure is in analyzer/measures/kcore.cpp.
#include "alhena/app/builtin/toolkit.hpp"

using namespace alhena::app::detail;

int main(int argc, char** argv) {
  return run_builtin(argc, argv, "kcore", "toolkits/kcore graph.txt --output cores.tsv");
}
