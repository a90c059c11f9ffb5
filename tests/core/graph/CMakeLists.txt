alhena_add_test(load_test load_test.cpp LINK Alhena::graph RANKS 1 3)
