alhena_add_test(batch_test calibration_test.cpp inputs_test.cpp schedule_test.cpp LINK alhena_batch)

alhena_add_shell_test(batch_program_test program_test.sh ${MPIEXEC_EXECUTABLE} ${PROJECT_BINARY_DIR}/bin)
alhena_add_shell_test(batch_gpu_test gpu_test.sh ${MPIEXEC_EXECUTABLE} $<TARGET_FILE:toolkits_batch>
  $<TARGET_FILE:emulated_pagerank>)
alhena_add_shell_test(batch_slurm_test slurm_test.sh ${PROJECT_BINARY_DIR}/bin)
set_tests_properties(batch_program_test batch_gpu_test PROPERTIES ENVIRONMENT "${ALHENA_TEST_ENVIRONMENT}")
