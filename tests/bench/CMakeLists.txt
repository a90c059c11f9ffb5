alhena_add_shell_test(bench_peers peers_test.sh ${PROJECT_BINARY_DIR}/bin)
set_tests_properties(bench_peers PROPERTIES ENVIRONMENT "${ALHENA_TEST_ENVIRONMENT}")
