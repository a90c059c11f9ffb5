alhena_add_library(cpu backend.cpp collect.cpp lanes.cpp marks.cpp sweep.cpp PUBLIC Alhena::graph)
alhena_unite(alhena_cpu ".*")
