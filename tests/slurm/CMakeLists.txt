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

add_cluster_test(slurm_shell_test shell_test.sh $<TARGET_FILE:toolkits_bfs> $<TARGET_FILE:gemini_page_callbacks>)

add_library(skewed_clock MODULE skewed_clock.cpp)
alhena_add_doctor_library(emulated gpu_trial.cpp)
add_executable(emulated_doctor ${PROJECT_SOURCE_DIR}/toolkits/doctor.cpp)
target_link_libraries(emulated_doctor PRIVATE Alhena::doctor Alhena::doctor_emulated)
target_compile_options(emulated_doctor PRIVATE -O0)
set_target_properties(emulated_doctor PROPERTIES ENABLE_EXPORTS ON)
add_cluster_test(slurm_doctor_test doctor_test.sh $<TARGET_FILE:toolkits_doctor> $<TARGET_FILE:emulated_doctor>
  $<TARGET_FILE:strict_nccl> $<TARGET_FILE:skewed_clock>)
add_cluster_test(slurm_jobs_test jobs_test.sh
  ${PROJECT_BINARY_DIR}/bin $<TARGET_FILE:emulated_pagerank> $<TARGET_FILE:strict_nccl>)
