foreach(mpi openmpi mpich)
  alhena_add_shell_test(torque_placement_${mpi} placement_test.sh mpiexec.${mpi})
endforeach()
alhena_add_shell_test(torque_jobs jobs_test.sh
  ${MPIEXEC_EXECUTABLE} $<TARGET_FILE:toolkits_pagerank> $<TARGET_FILE:emulated_pagerank>)
alhena_add_shell_test(torque_jobs_mpich mpich_test.sh)
set_tests_properties(torque_jobs_mpich PROPERTIES LABELS long TIMEOUT 1800)
