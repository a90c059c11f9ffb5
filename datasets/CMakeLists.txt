alhena_add_program(generate generate.cpp graph_models.cpp)
