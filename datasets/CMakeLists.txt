pkg_check_modules(isal REQUIRED IMPORTED_TARGET libisal)
alhena_add_program(generate generate.cpp graph_models.cpp
  events/community.cpp events/generate_events.cpp events/record.cpp LINK PkgConfig::isal)

configure_file(download.sh ${PROJECT_BINARY_DIR}/bin/datasets/download @ONLY)
add_custom_target(datasets_download)
alhena_unite(datasets_generate "community|generate_events|record")
