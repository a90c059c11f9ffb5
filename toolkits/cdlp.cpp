// The measure is in analyzer/measures/cdlp.cpp.
#include "alhena/app/builtin/toolkit.hpp"

using namespace alhena::app::detail;

int main(int argc, char** argv) {
  return run_builtin(argc, argv, "cdlp", "toolkits/cdlp graph.txt --iterations 20 --output communities.tsv");
}
