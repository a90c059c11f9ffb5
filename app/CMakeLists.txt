find_package(Boost 1.71 REQUIRED COMPONENTS program_options)
alhena_add_library(app console.cpp graph_output.cpp input_options.cpp launch.cpp options.cpp program.cpp
  PUBLIC Alhena::io
  PRIVATE Alhena::mpi Boost::program_options)
set_source_files_properties(program.cpp PROPERTIES COMPILE_DEFINITIONS ALHENA_VERSION="${PROJECT_VERSION}")
