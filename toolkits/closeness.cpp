// The measure is in analyzer/measures/closeness.cpp.
#include "alhena/app/builtin/toolkit.hpp"

using namespace alhena::app::detail;

int main(int argc, char** argv) {
  return run_builtin(argc, argv, "closeness", "toolkits/closeness graph.txt --harmonic --output closeness.tsv");
}
