add_library(confinement MODULE confinement.cpp)

set(toolkits bc bfs cc cdlp kcore lcc pagerank sssp)
list(TRANSFORM toolkits PREPEND toolkits_)
alhena_add_test(toolkits_test answers_test.cpp faults_test.cpp options_test.cpp workspace.cpp
  PROGRAMS ${toolkits} preprocess_convert confinement emulated_pagerank)
target_compile_definitions(toolkits_test PRIVATE
  CONFINEMENT="$<TARGET_FILE:confinement>" EMULATED_PAGERANK="$<TARGET_FILE:emulated_pagerank>")

alhena_add_test(small_messages_test small_messages_test.cpp LINK Alhena::cpu Alhena::mpi RANKS 3)
