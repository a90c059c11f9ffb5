// The measure is in analyzer/measures/cc.cpp.
#include "alhena/app/builtin/toolkit.hpp"

using namespace alhena::app::detail;

int main(int argc, char** argv) {
  return run_builtin(argc, argv, "cc", "toolkits/cc graph.txt --output components.tsv", &kGeminiComponents);
}
