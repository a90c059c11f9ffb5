# alhena_add_gpu_benchmark(TARGET DEVICE) fills a program with the benchmark, for a real card or the tests' emulator.
function(alhena_add_gpu_benchmark target device)
  set(here ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
  target_sources(${target} PRIVATE ${here}/benchmark.cpp ${here}/spmv.cpp ${PROJECT_SOURCE_DIR}/datasets/graph_models.cpp)
  alhena_compile_for(${target} ${device} ${here}/timings.cpp)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(${target} PRIVATE Alhena::app Alhena::${device} fmt::fmt ${CMAKE_DL_LIBS})
endfunction()

# It is built with the tests, as the rest of the bundle is.
if(ALHENA_DEVICE STREQUAL "cuda" AND ALHENA_TESTS)
  alhena_add_program(benchmark)
  alhena_add_gpu_benchmark(gpu_benchmark cuda)
endif()
