pkg_check_modules(numa REQUIRED IMPORTED_TARGET numa)
alhena_add_library(base memory.cpp memory_limit.cpp wording.cpp PUBLIC OpenMP::OpenMP_CXX PRIVATE PkgConfig::numa)
alhena_unite(alhena_base "memory|memory_limit")
