add_executable(app_probe probe.cpp)
target_compile_options(app_probe PRIVATE -O0)
target_link_libraries(app_probe PRIVATE Alhena::app Alhena::mpi fmt::fmt)

alhena_add_test(app_test json_test.cpp program_test.cpp PROGRAMS app_probe)
target_compile_definitions(app_test PRIVATE PROBE="$<TARGET_FILE:app_probe>")
alhena_add_python_test(file_uses_test file_uses_test.py)
