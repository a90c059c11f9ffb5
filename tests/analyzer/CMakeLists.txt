# One program, with the emulator. ALHENA_TEST_DEVICE says which ranks use its GPU.
add_executable(analyzer_test agreement_test.cpp analyzer_test.cpp derived_test.cpp groups_test.cpp orders_test.cpp
  stopping_test.cpp strong_components_test.cpp vertex_sets.cpp vertex_sets_test.cpp
  ../engine/graphs.cpp ../engine/reference.cpp)
alhena_compile_for(analyzer_test emulated vertex_sets.cpp)
target_compile_options(analyzer_test PRIVATE -O0)
set_source_files_properties(../engine/reference.cpp PROPERTIES COMPILE_OPTIONS -O1)
target_link_libraries(analyzer_test PRIVATE test_support Alhena::analyzer_emulated)

alhena_run_test(analyzer_test NAME analyzer_on_cpu RANKS 1 3 ENVIRONMENT ALHENA_TEST_DEVICE=cpu OMP_NUM_THREADS=3)
alhena_run_test(analyzer_test NAME analyzer_on_gpu ENVIRONMENT ALHENA_TEST_DEVICE=gpu)
alhena_run_test(analyzer_test NAME analyzer_mixed RANKS 2 ENVIRONMENT ALHENA_TEST_DEVICE=mixed)
alhena_run_test(analyzer_test NAME measures_on_gpus RANKS 3
  ENVIRONMENT ALHENA_TEST_DEVICE=gpu GTEST_FILTER=EveryMeasure.*:VertexSets.*)

alhena_add_shell_test(analyzer_headers_test headers_test.sh ${CMAKE_CXX_COMPILER} ${ALHENA_INCLUDE_DIR})
