add_executable(bench_paths EXCLUDE_FROM_ALL paths.cpp)
target_link_libraries(bench_paths PRIVATE Alhena::analyzer Alhena::app fmt::fmt)
set_target_properties(bench_paths PROPERTIES OUTPUT_NAME paths RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin/bench)
