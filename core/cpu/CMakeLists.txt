alhena_add_library(cpu backend.cpp collect.cpp lanes.cpp PUBLIC Alhena::graph)
