# The package as this build leaves it, and in the long tests as pip installs it.
if(NOT ALHENA_PYTHON OR ALHENA_SANITIZE)
  alhena_add_shell_test(python_package_test ../support/pytest.sh ${PROJECT_BINARY_DIR}/none)  # which skips
  return()
endif()

foreach(subject answers backend columns misuse networkx_suite pages processes ranks)
  alhena_add_python_test(python_${subject}_test ${subject}_test.py)
endforeach()
set_tests_properties(python_networkx_suite_test PROPERTIES TIMEOUT 1200)

alhena_add_python_test(networkx_whole_suite_test networkx_suite_test.py)
set_property(TEST networkx_whole_suite_test APPEND PROPERTY ENVIRONMENT ALHENA_TEST_WHOLE_SUITE=1)
alhena_add_shell_test(pip_test pip_test.sh)
set_tests_properties(pip_test PROPERTIES ENVIRONMENT "${ALHENA_TEST_ENVIRONMENT}" RUN_SERIAL ON)
set_tests_properties(networkx_whole_suite_test pip_test PROPERTIES LABELS long TIMEOUT 7200)
