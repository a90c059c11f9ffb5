alhena_add_library(cpu backend.cpp collect.cpp PUBLIC Alhena::graph)
