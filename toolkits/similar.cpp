// The measure is in analyzer/measures/similar.cpp.
#include "alhena/app/builtin/toolkit.hpp"

using namespace alhena::app::detail;

int main(int argc, char** argv) {
  return run_builtin(argc, argv, "similar", "toolkits/similar graph.txt --source ann --measure adamic-adar");
}
