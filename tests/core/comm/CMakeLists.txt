alhena_add_test(comm_test communicator_test.cpp RANKS 1 3)
