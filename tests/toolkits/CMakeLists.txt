add_library(confinement MODULE confinement.cpp)

set(toolkits bc bfs cc cdlp kcore lcc pagerank sssp)
list(TRANSFORM toolkits PREPEND toolkits_)
alhena_add_test(toolkits_test answers_test.cpp faults_test.cpp options_test.cpp workspace.cpp
  PROGRAMS ${toolkits} preprocess_convert confinement emulated_pagerank)
target_compile_definitions(toolkits_test PRIVATE
  CONFINEMENT="$<TARGET_FILE:confinement>" EMULATED_PAGERANK="$<TARGET_FILE:emulated_pagerank>")

alhena_add_test(small_messages_test small_messages_test.cpp LINK Alhena::cpu Alhena::mpi RANKS 3)
alhena_add_test(summary_test summary_test.cpp LINK Alhena::toolkit Alhena::placement_no_gpu RANKS 1 3
  ENVIRONMENT OMP_NUM_THREADS=3)

alhena_add_python_test(info_test info_test.py)
alhena_add_python_test(paths_test paths_test.py)
alhena_add_python_test(searches_test searches_test.py)

alhena_add_shell_test(analyze_test analyze_test.sh ${PROJECT_BINARY_DIR}/bin ${MPIEXEC_EXECUTABLE})
alhena_add_shell_test(command_test command_test.sh ${PROJECT_BINARY_DIR}/bin ${MPIEXEC_EXECUTABLE})
set_tests_properties(analyze_test command_test PROPERTIES ENVIRONMENT "${ALHENA_TEST_ENVIRONMENT}")
alhena_add_python_test(centralities_test centralities_test.py)
alhena_add_shell_test(changing_file_test changing_file_test.sh ${PROJECT_BINARY_DIR}/bin)

alhena_add_python_test(leiden_test leiden_test.py)
alhena_add_python_test(leiden_large_test leiden_large_test.py)
set_tests_properties(leiden_large_test PROPERTIES LABELS long)
