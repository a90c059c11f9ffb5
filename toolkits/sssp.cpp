// The measure is in analyzer/measures/sssp.cpp.
#include "alhena/app/builtin/toolkit.hpp"

using namespace alhena::app::detail;

int main(int argc, char** argv) {
  return run_builtin(argc, argv, "sssp", "toolkits/sssp roads.gr --source 1 --output distances.tsv", &kGeminiSssp);
}
