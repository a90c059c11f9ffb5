alhena_add_test(download_test download_test.cpp)
alhena_add_shell_test(generate_graph_test generate_graph_test.sh $<TARGET_FILE:datasets_generate> ${MPIEXEC_EXECUTABLE})
set_tests_properties(generate_graph_test PROPERTIES ENVIRONMENT "${ALHENA_TEST_ENVIRONMENT}")
