# The library as its users meet it.

alhena_add_test(build_graph_test build_graph_test.cpp LINK Alhena::cpu Alhena::mpi RANKS 1 4)
alhena_add_test(columns_test columns_test.cpp LINK Alhena::cpu RANKS 1 3)

if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  set(every_error -ferror-limit=0)
endif()
alhena_add_shell_test(rule_errors_test rule_errors_test.sh ${CMAKE_CXX_COMPILER} -I${ALHENA_INCLUDE_DIR} ${every_error})

foreach(example hits nearest)
  alhena_add_algorithm(emulated_${example} ${PROJECT_SOURCE_DIR}/examples/${example}/${example}.cpp DEVICE emulated)
  target_compile_options(emulated_${example} PRIVATE -O0)
endforeach()
alhena_add_shell_test(emulated_examples_test emulated_examples_test.sh
  $<TARGET_FILE:emulated_hits> $<TARGET_FILE:emulated_nearest>)

# The tests below build these themselves. The target is for clang-tidy.
add_library(outside_sources OBJECT EXCLUDE_FROM_ALL count_edges.cpp count_ranks.cpp
  ${PROJECT_SOURCE_DIR}/examples/analyzer/survey.cpp ${PROJECT_SOURCE_DIR}/examples/in_memory/in_memory.cpp)
target_link_libraries(outside_sources PRIVATE Alhena::cpu Alhena::mpi)

function(add_outside_test name script)
  alhena_add_shell_test(${name} ${script} ${ARGN})
  set_tests_properties(${name} PROPERTIES TIMEOUT 3600 ENVIRONMENT "${ALHENA_TEST_ENVIRONMENT};CXX=${CMAKE_CXX_COMPILER}")
endfunction()

# Libraries that were built with sanitizers do not link into an ordinary program.
if(NOT ALHENA_SANITIZE)
  add_outside_test(installed_headers_test installed_headers_test.sh ${PROJECT_BINARY_DIR})
  add_outside_test(engine_alone_test.installed engine_alone_test.sh installed ${PROJECT_BINARY_DIR})
  add_outside_test(find_package_test find_package_test.sh ${PROJECT_BINARY_DIR} ${ALHENA_DEVICE} ${MPIEXEC_EXECUTABLE})
  add_outside_test(pkg_config_test pkg_config_test.sh ${PROJECT_BINARY_DIR} ${CMAKE_CXX_COMPILER} ${MPIEXEC_EXECUTABLE})
  add_outside_test(package_test package_test.sh ${PROJECT_BINARY_DIR} ${MPIEXEC_EXECUTABLE} ${ALHENA_TEST_DATA})
  set_tests_properties(installed_headers_test package_test PROPERTIES LABELS long)
  if(ALHENA_DEVICE STREQUAL "cuda")
    add_outside_test(own_gpu_test own_gpu_test.sh ${PROJECT_BINARY_DIR})
    set_tests_properties(own_gpu_test PROPERTIES LABELS long)
  endif()
endif()
add_outside_test(engine_alone_test.fetched engine_alone_test.sh fetched)
add_outside_test(fetch_content_test fetch_content_test.sh)
set_tests_properties(engine_alone_test.fetched fetch_content_test PROPERTIES LABELS long)

add_outside_test(variant_test variant_test.sh ${PROJECT_BINARY_DIR}/variant
  -DALHENA_WERROR=${ALHENA_WERROR} -DALHENA_TEST_DATA=${ALHENA_TEST_DATA})
add_outside_test(oldest_test oldest_test.sh ${PROJECT_BINARY_DIR}/variants/oldest)
add_outside_test(arm64_test arm64_test.sh ${PROJECT_BINARY_DIR}/variants/arm64)
alhena_add_shell_test(conda_test conda_test.sh ${ALHENA_TEST_DATA})
set_tests_properties(variant_test oldest_test arm64_test conda_test PROPERTIES LABELS long RUN_SERIAL ON TIMEOUT 7200)
