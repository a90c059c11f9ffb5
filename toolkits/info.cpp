// The measure is in analyzer/measures/info.cpp.
#include "alhena/app/builtin/toolkit.hpp"

using namespace alhena::app::detail;

int main(int argc, char** argv) { return run_builtin(argc, argv, "info", "toolkits/info graph.dat --stats info.json"); }
