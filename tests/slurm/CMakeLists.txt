alhena_add_shell_test(slurm_cluster_test cluster_test.sh)
alhena_add_shell_test(slurm_main_job_test main_job_test.sh ${PROJECT_BINARY_DIR}/bin ${ALHENA_TEST_DATA})
alhena_add_shell_test(slurm_configure_test configure_test.sh)
