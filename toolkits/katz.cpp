// The measure is in analyzer/measures/eigenvector.cpp.
#include "alhena/app/builtin/toolkit.hpp"

using namespace alhena::app::detail;

int main(int argc, char** argv) {
  return run_builtin(argc, argv, "katz", "toolkits/katz graph.txt --alpha 0.005 --output scores.tsv");
}
