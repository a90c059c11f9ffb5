// The measure is in analyzer/measures/path.cpp.
#include "alhena/app/builtin/toolkit.hpp"

using namespace alhena::app::detail;

int main(int argc, char** argv) {
  return run_builtin(argc, argv, "path",
                     "toolkits/path repos.dat --source sass/libsass --target twbs/bootstrap --weights strength");
}
