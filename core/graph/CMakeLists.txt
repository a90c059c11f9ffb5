alhena_add_library(graph
  arcs.cpp build_graph.cpp census.cpp host_layouts.cpp lists.cpp load.cpp mirrors.cpp oriented.cpp partition.cpp
  patches.cpp post.cpp stripes.cpp tiles.cpp vertex_order.cpp waves.cpp
  PUBLIC Alhena::io)
