alhena_add_test(comm_test communicator_test.cpp RANKS 1 3)

alhena_add_test(mpi_test mpi_test.cpp LINK Alhena::mpi RANKS 3 ENVIRONMENT GTEST_FILTER=-Long*)
add_test(NAME mpi_test.long COMMAND ${MPIEXEC_EXECUTABLE} -n 2 $<TARGET_FILE:mpi_test> --gtest_filter=Long*)
set_tests_properties(mpi_test.long PROPERTIES LABELS long TIMEOUT 600 ENVIRONMENT "${ALHENA_TEST_ENVIRONMENT}")
