alhena_add_shell_test(install_packages_test install_packages_test.sh)
alhena_add_shell_test(demo_test demo_test.sh ${PROJECT_BINARY_DIR}/bin)
