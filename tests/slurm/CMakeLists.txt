alhena_add_shell_test(slurm_cluster_test cluster_test.sh)
alhena_add_shell_test(slurm_main_job_test main_job_test.sh ${PROJECT_BINARY_DIR}/bin ${ALHENA_TEST_DATA})
alhena_add_shell_test(slurm_configure_test configure_test.sh)

function(add_cluster_test name)
  alhena_add_shell_test(${name} ${ARGN})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${ALHENA_TEST_ENVIRONMENT}")
endfunction()
foreach(launcher srun mpirun)
  add_cluster_test(slurm_failures_test.${launcher} failures_test.sh
    ${launcher} ${PROJECT_BINARY_DIR}/bin $<TARGET_FILE:app_probe>)
endforeach()
set_tests_properties(slurm_failures_test.mpirun PROPERTIES LABELS long)
