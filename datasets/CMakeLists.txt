alhena_add_program(generate generate.cpp graph_models.cpp
  events/community.cpp events/generate_events.cpp events/record.cpp LINK PkgConfig::codecs)

configure_file(download.sh ${PROJECT_BINARY_DIR}/bin/datasets/download @ONLY)
add_custom_target(datasets_download)
alhena_unite(datasets_generate "community|generate_events|record")
