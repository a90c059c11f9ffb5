// The measure is in analyzer/measures/leiden.cpp.
#include "alhena/app/builtin/toolkit.hpp"

using namespace alhena::app::detail;

int main(int argc, char** argv) {
  return run_builtin(argc, argv, "leiden", "toolkits/leiden graph.txt --output communities.tsv");
}
