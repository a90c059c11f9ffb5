alhena_add_test(load_test damage_test.cpp load_test.cpp sample_graphs.cpp sides_test.cpp stored_test.cpp
  ../io/graph_text.cpp LINK Alhena::graph RANKS 1 3)
