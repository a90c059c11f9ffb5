pkg_check_modules(isal REQUIRED IMPORTED_TARGET libisal)
alhena_add_program(generate generate.cpp graph_models.cpp
  events/community.cpp events/generate_events.cpp events/record.cpp LINK PkgConfig::isal)
