alhena_add_library(engine backend.cpp bins.cpp bit_pull.cpp lanes.cpp listing.cpp marks.cpp sweep.cpp PUBLIC Alhena::shard)
alhena_unite(alhena_engine ".*")

# The engine, with the files.
if(codecs_FOUND)
  add_library(alhena_cpu INTERFACE)
  add_library(Alhena::cpu ALIAS alhena_cpu)
  target_link_libraries(alhena_cpu INTERFACE Alhena::engine Alhena::graph)
endif()
