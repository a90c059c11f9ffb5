# One set of tests, linked with each back end. ALHENA_TEST_DEVICE says which ranks use the GPU.

alhena_add_gpu_library(emulated emulator)
alhena_add_device(emulated)
foreach(measure ${ALHENA_MEASURES})
  # PageRank runs graphs of 300,000 edges.
  target_compile_options(measure_${measure}_emulated PRIVATE $<IF:$<STREQUAL:${measure},pagerank>,-O1,-O0>)
endforeach()
target_compile_options(analyzer_objects_emulated PRIVATE -O1)

set(device_sources steps.cpp algorithms.cpp gathers.cpp primitives.cpp vectors.cpp)

add_library(engine_tests OBJECT
  algorithms_test.cpp cpu_paths_test.cpp engine_test.cpp graphs.cpp primitive_contracts_test.cpp primitives_test.cpp
  properties.cpp reference.cpp teams_test.cpp vectors_test.cpp algorithms.cpp)
target_compile_options(engine_tests PRIVATE -O0)
target_compile_definitions(engine_tests PRIVATE ALHENA_TEST_SHIPPED)
set_source_files_properties(reference.cpp PROPERTIES COMPILE_OPTIONS -O1)
target_link_libraries(engine_tests PUBLIC test_support Alhena::cpu)

# On the CPU, rules run as they would ship: the tests' own are optimised, and the algorithms are the toolkits' objects.
# All of those come first in the link, so that their copy of a shared template is the one that is kept.
set(rule_sources ${device_sources})
list(REMOVE_ITEM rule_sources algorithms.cpp)
add_library(engine_rules OBJECT ${rule_sources})
target_link_libraries(engine_rules PRIVATE test_support Alhena::cpu)
list(TRANSFORM ALHENA_MEASURES PREPEND measure_ OUTPUT_VARIABLE optimised)
list(APPEND optimised engine_rules)
list(TRANSFORM optimised REPLACE ".+" "$<TARGET_OBJECTS:\\0>")

function(add_engine_tests name device)
  add_executable(${name} ${optimised})
  alhena_compile_for(${name} ${device} ${device_sources})
  if(device STREQUAL "emulated") # in place of the library's copy, which has no sanitizer
    alhena_compile_for(${name} ${device} ${PROJECT_SOURCE_DIR}/gpu/building.cu)
  endif()
  target_compile_options(${name} PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-O0>)
  target_link_libraries(${name} PRIVATE engine_tests Alhena::${device} Alhena::analyzer_no_gpu ${ARGN})
endfunction()
add_engine_tests(engine_asan emulated emulator_asan)
add_engine_tests(engine_tsan emulated emulator_tsan)

alhena_add_test(gpu_rounds_test gpu_rounds_test.cpp graphs.cpp reference.cpp LINK Alhena::cpu Alhena::emulated emulator_asan)
target_compile_options(gpu_rounds_test PRIVATE -O0)

alhena_add_test(work_test work_test.cpp graphs.cpp reference.cpp LINK Alhena::cpu Alhena::no_gpu RANKS 1 2
  ENVIRONMENT ALHENA_TEST_DEVICE=cpu)
target_compile_options(work_test PRIVATE -O1)

alhena_add_test(cpu_lists_test cpu_lists_test.cpp LINK Alhena::cpu RANKS 1 2)
target_compile_options(cpu_lists_test PRIVATE -O1)

# This one is for a real card, so it goes into the bundle. Building it shows that nvcc accepts every rule.
if(ALHENA_DEVICE STREQUAL "cuda")
  add_engine_tests(engine_cuda cuda)
endif()

# Each rank count draws different cases.
function(run_engine_tests name target device cases)
  foreach(ranks ${ARGN})
    alhena_run_test(${target} NAME ${name} RANKS ${ranks}
      ENVIRONMENT ALHENA_TEST_DEVICE=${device} "RC_PARAMS=seed=${ranks} max_success=${cases}")
  endforeach()
endfunction()
run_engine_tests(engine_on_cpu engine_asan cpu 30 1 2 3 4)
run_engine_tests(engine_on_gpu_asan engine_asan gpu 12 1 2 3 4)
run_engine_tests(engine_on_gpu_tsan engine_tsan gpu 2 1 3)
run_engine_tests(engine_mixed engine_asan mixed 8 3)
set_tests_properties(engine_on_cpu.4_ranks engine_on_gpu_asan.4_ranks PROPERTIES LABELS long)

# Graphs that are large enough for threads: one in every run, and a sweep in the long ones.
foreach(seed RANGE 1 8)
  math(EXPR ranks "1 + (${seed} - 1) % 4")
  math(EXPR threads "3 + ${seed} % 2 * 2")
  alhena_run_test(engine_asan NAME engine_on_threads_${seed} RANKS ${ranks}
    ENVIRONMENT ALHENA_TEST_DEVICE=cpu ALHENA_TEST_LARGE_SEED=${seed} OMP_NUM_THREADS=${threads} RC_PARAMS=max_success=0)
  if(seed GREATER 1)
    string(REGEX REPLACE "\\.1_ranks" "" name engine_on_threads_${seed}.${ranks}_ranks)
    set_tests_properties(${name} PROPERTIES LABELS long)
  endif()
endforeach()

# The same tests with no emulator, for races_test and variant_test, which build them in folders of their own.
get_target_property(test_sources engine_tests SOURCES)
add_executable(engine_cpu EXCLUDE_FROM_ALL ${test_sources} ${rule_sources})
set_target_properties(engine_cpu PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
target_compile_definitions(engine_cpu PRIVATE ALHENA_TEST_CPU_ONLY)
target_link_libraries(engine_cpu PRIVATE test_support Alhena::cpu Alhena::no_gpu)
list(FILTER test_sources INCLUDE REGEX "_test\\.cpp$")
set_source_files_properties(${test_sources} PROPERTIES COMPILE_OPTIONS -O0)

add_library(race_sources OBJECT EXCLUDE_FROM_ALL races.cpp)
target_link_libraries(race_sources PUBLIC test_support Alhena::cpu)
if(ALHENA_SANITIZE STREQUAL "thread")
  target_link_libraries(engine_cpu PRIVATE race_sources)
  target_link_options(engine_cpu PRIVATE LINKER:--wrap=__kmpc_dispatch_init_8u)
endif()
alhena_add_shell_test(races_test races_test.sh ${PROJECT_BINARY_DIR}/variants/races ${MPIEXEC_EXECUTABLE})
set_tests_properties(races_test PROPERTIES
  TIMEOUT 3600 LABELS long RUN_SERIAL ON ENVIRONMENT "${ALHENA_TEST_ENVIRONMENT}")
