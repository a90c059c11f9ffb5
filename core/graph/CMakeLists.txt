# A graph in memory, and its layouts. Nothing here may call the library below.
alhena_add_library(shard
  arcs.cpp build_graph.cpp census.cpp copying.cpp edge_rows.cpp filling.cpp graph_edges.cpp lists.cpp load.cpp
  mirrors.cpp partition.cpp patches.cpp shard.cpp sides.cpp simple_graph.cpp stripes.cpp tiles.cpp
  vertex_order.cpp waves.cpp
  contracted.cpp cutout.cpp look_up.cpp merged_rows.cpp
  column_checks.cpp column_ends.cpp column_labels.cpp column_source.cpp
  strong/components.cpp strong/remainder.cpp strong/spread.cpp strong/tarjan.cpp
  PUBLIC Alhena::edges)
alhena_unite(alhena_shard "build_graph|column_.*" "contracted|cutout|look_up|merged_rows" "strong/.*"
  "arcs|census|copying|filling|graph_edges|load|mirrors|partition|shard|simple_graph|vertex_order"
  "edge_rows|lists|patches|sides|stripes|tiles|waves")

if(NOT codecs_FOUND)
  return()
endif()

# Loading and saving one.
alhena_add_library(graph
  open_graph.cpp save_graph.cpp write_graph.cpp
  stored/group_runs.cpp stored/list_check.cpp stored/list_reader.cpp stored/load_lists.cpp stored/record_source.cpp
  stored/section_writer.cpp stored/stored_degrees.cpp stored/stored_source.cpp stored/write_alhena.cpp
  PUBLIC Alhena::shard Alhena::io)
alhena_unite(alhena_graph "stored/.*")
target_compile_options(alhena_graph PRIVATE $<$<CXX_COMPILER_ID:Clang>:-Wno-pass-failed>)  # `omp simd` is only a hint
