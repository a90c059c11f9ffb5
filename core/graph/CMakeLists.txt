alhena_add_library(graph
  arcs.cpp build_graph.cpp census.cpp host_layouts.cpp lists.cpp load.cpp mirrors.cpp oriented.cpp partition.cpp
  patches.cpp post.cpp stripes.cpp tiles.cpp vertex_order.cpp waves.cpp
  column_checks.cpp column_ends.cpp column_labels.cpp column_source.cpp
  PUBLIC Alhena::io)
