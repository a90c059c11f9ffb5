alhena_add_test(base_test base_test.cpp ENVIRONMENT OMP_NUM_THREADS=3)

# The runtime may grant fewer threads than it announces.
add_test(NAME base_test.thread_limit COMMAND base_test)
set_tests_properties(base_test.thread_limit PROPERTIES ENVIRONMENT "OMP_NUM_THREADS=8;OMP_THREAD_LIMIT=2")
