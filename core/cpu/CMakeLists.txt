alhena_add_library(cpu backend.cpp PUBLIC Alhena::graph)
