# alhena_add_gpu_benchmark(TARGET DEVICE) fills a program with every built-in toolkit and the benchmark, for a real card
# or the tests' emulator. It holds no kernels of its own, so what it times is what the toolkits run.
function(alhena_add_gpu_benchmark target device)
  set(sources benchmark.cpp compare.cpp main.cpp one_month.cpp spmv.cpp timings.cpp ../../datasets/graph_models.cpp)
  list(TRANSFORM sources PREPEND ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/)
  target_sources(${target} PRIVATE ${sources})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(${target} PRIVATE
    Alhena::builtin Alhena::toolkit Alhena::analyzer_${device} fmt::fmt ${CMAKE_DL_LIBS})
  alhena_unite(${target} "benchmark|compare|main|one_month|spmv|timings")
endfunction()

# It is built with the tests, as the rest of the bundle is.
if(ALHENA_DEVICE STREQUAL "cuda" AND ALHENA_TESTS)
  alhena_add_program(benchmark)
  alhena_add_gpu_benchmark(gpu_benchmark cuda)
endif()
