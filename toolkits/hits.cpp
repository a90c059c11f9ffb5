// The measure is in analyzer/measures/eigenvector.cpp.
#include "alhena/app/builtin/toolkit.hpp"

using namespace alhena::app::detail;

int main(int argc, char** argv) {
  return run_builtin(argc, argv, "hits", "toolkits/hits graph.txt --output scores.tsv");
}
