# The CUDA back end under the emulator, beyond what tests/engine asks of every back end.

# It finds the emulator in the program that loads it.
add_library(strict_nccl SHARED strict_nccl.cpp)
target_include_directories(strict_nccl PRIVATE ${PROJECT_SOURCE_DIR} ${ALHENA_INCLUDE_DIR} ../emulator/include)
target_compile_options(strict_nccl PRIVATE -O0)
target_link_libraries(strict_nccl PRIVATE MPI::MPI_CXX fmt::fmt)
set(nccl $<TARGET_FILE:strict_nccl>)

alhena_add_builtin(emulated_pagerank pagerank emulated)

add_executable(gpu_test bulk_test.cpp memory_test.cpp nccl_test.cpp ../engine/graphs.cpp ../engine/reference.cpp)
alhena_compile_for(gpu_test emulated ../engine/algorithms.cpp)
target_compile_options(gpu_test PRIVATE -O0)
target_link_libraries(gpu_test PRIVATE test_support strict_nccl Alhena::toolkit Alhena::placement_emulated)
set_target_properties(emulated_pagerank gpu_test engine_asan PROPERTIES ENABLE_EXPORTS ON)

function(add_gpu_test name ranks filter)
  alhena_run_test(gpu_test NAME ${name} RANKS ${ranks}
    ENVIRONMENT ALHENA_NCCL=${nccl} ALHENA_EMULATOR_CARDS=${ranks} GTEST_FILTER=${filter})
  # A rank that runs out of memory alone leaves the others waiting.
  if(ranks GREATER 1)
    set_tests_properties(${name}.${ranks}_ranks PROPERTIES TIMEOUT 120)
  endif()
endfunction()
add_gpu_test(gpu_test 1 Building.*:Teams.*:Traffic.*:Budget.*:Shares.*)
add_gpu_test(gpu_test 3 -Budget.*)
add_gpu_test(nccl_test 2 Nccl*:Strict*)
add_gpu_test(nccl_test 4 Nccl*:Strict*)
add_gpu_test(gpu_budget_test 2 Budget.For*)

function(add_gpu_shell_test name script)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "ENVIRONMENT")
  alhena_add_shell_test(${name} ${script} ${arg_UNPARSED_ARGUMENTS})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${ALHENA_TEST_ENVIRONMENT};${arg_ENVIRONMENT}")
endfunction()
foreach(ranks 2 3 4)
  add_gpu_shell_test(engine_over_nccl.${ranks}_ranks engine_over_nccl_test.sh
    ${MPIEXEC_EXECUTABLE} -n ${ranks} $<TARGET_FILE:engine_asan>
    ENVIRONMENT ALHENA_NCCL=${nccl} ALHENA_EMULATOR_CARDS=${ranks} "RC_PARAMS=seed=1${ranks} max_success=3")
endforeach()
add_gpu_shell_test(gpu_toolkit_test toolkit_test.sh ${MPIEXEC_EXECUTABLE} $<TARGET_FILE:emulated_pagerank> ${nccl})
add_gpu_shell_test(gpu_no_driver_test no_driver_test.sh ${ALHENA_DEVICE} $<TARGET_FILE:toolkits_pagerank>)
add_dependencies(emulated_pagerank cpu_pagerank)
add_gpu_shell_test(gpu_named_cards_test named_cards_test.sh $<TARGET_FILE:emulated_pagerank> $<TARGET_FILE:cpu_pagerank>)
add_gpu_shell_test(gpu_architectures_test architectures_test.sh ${CMAKE_COMMAND})
add_gpu_shell_test(gpu_old_cuda_test old_cuda_test.sh ${CMAKE_COMMAND} ${PROJECT_BINARY_DIR}/cuda-12.2)
add_gpu_shell_test(gpu_declarations_test declarations_test.sh ${ALHENA_INCLUDE_DIR})
add_gpu_shell_test(gpu_spill_test spill_test.sh ${ALHENA_KERNEL_OPTIONS} ${ALHENA_SPILL_OPTION})

# `make bundle` builds this target. It is declared here because the bundle holds the engine's tests.
set(bundled)
if(ALHENA_DEVICE STREQUAL "cuda")
  set(bundled tests/engine=$<TARGET_FILE:engine_cuda> bin/builtin=$<TARGET_FILE:gpu_benchmark>
    datasets/generate=$<TARGET_FILE:datasets_generate>)
  # A toolkit that is not built in has kernels of its own, and so goes as a program of its own.
  get_directory_property(toolkits DIRECTORY ${PROJECT_SOURCE_DIR}/toolkits BUILDSYSTEM_TARGETS)
  foreach(toolkit ${toolkits})
    if(TARGET ${toolkit}_cuda)
      list(APPEND bundled toolkits/$<TARGET_FILE_NAME:${toolkit}>=$<TARGET_FILE:${toolkit}>)
    endif()
  endforeach()
  add_custom_target(gpu_bundle ${PROJECT_SOURCE_DIR}/scripts/bundle/assemble ${PROJECT_BINARY_DIR}/bundle ${bundled}
    VERBATIM USES_TERMINAL)
else()
  add_custom_target(gpu_bundle ${CMAKE_COMMAND} -E echo "The bundle needs nvcc on PATH." COMMAND ${CMAKE_COMMAND} -E false)
endif()
add_gpu_shell_test(bundle_test bundle_test.sh ${bundled})

add_library(plain_cusparse SHARED plain_cusparse.cpp)
target_include_directories(plain_cusparse PRIVATE ${PROJECT_SOURCE_DIR} ../emulator/include)
add_executable(emulated_benchmark)
alhena_add_gpu_benchmark(emulated_benchmark emulated)
target_compile_options(emulated_benchmark PRIVATE -O0)
set_target_properties(emulated_benchmark PROPERTIES ENABLE_EXPORTS ON)
add_gpu_shell_test(gpu_check_rehearsal rehearsal_test.sh ${nccl} $<TARGET_FILE:plain_cusparse>
  bin/builtin=$<TARGET_FILE:emulated_benchmark> datasets/generate=$<TARGET_FILE:datasets_generate>
  tests/engine=$<TARGET_FILE:engine_asan>)
add_gpu_shell_test(gpu_compare_test compare_test.sh $<TARGET_FILE:emulated_benchmark>)
add_gpu_shell_test(gpu_host_memory_test host_memory_test.sh $<TARGET_FILE:emulated_benchmark>)
add_gpu_shell_test(gpu_report_test report_test.sh)

set_tests_properties(gpu_budget_test.2_ranks engine_over_nccl.2_ranks engine_over_nccl.4_ranks gpu_check_rehearsal
  gpu_old_cuda_test PROPERTIES LABELS long)
set_tests_properties(gpu_old_cuda_test PROPERTIES TIMEOUT 1800)
