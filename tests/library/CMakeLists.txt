# The library as its users meet it.

alhena_add_test(build_graph_test build_graph_test.cpp LINK Alhena::cpu Alhena::mpi RANKS 1 4)
