// The measure is in analyzer/measures/bc.cpp.
#include "alhena/app/builtin/toolkit.hpp"

using namespace alhena::app::detail;

int main(int argc, char** argv) {
  return run_builtin(argc, argv, "bc", "toolkits/bc graph.txt --samples 256 --output betweenness.tsv",
                     &kGeminiBetweenness);
}
