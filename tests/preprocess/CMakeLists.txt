add_subdirectory(events)

alhena_add_shell_test(convert_test convert_test.sh $<TARGET_FILE:preprocess_convert> ${MPIEXEC_EXECUTABLE})
set_tests_properties(convert_test PROPERTIES ENVIRONMENT "${ALHENA_TEST_ENVIRONMENT}")
alhena_add_python_test(subgraph_test subgraph_test.py)
