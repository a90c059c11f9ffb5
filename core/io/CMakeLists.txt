alhena_add_library(io labels.cpp PUBLIC Alhena::comm)
