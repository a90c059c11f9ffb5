alhena_add_library(app console.cpp file_uses.cpp graph_output.cpp input_options.cpp json.cpp launch.cpp options.cpp
  output_options.cpp program.cpp read_account.cpp
  PUBLIC Alhena::graph
  PRIVATE Alhena::mpi Boost::program_options)
target_include_directories(alhena_app SYSTEM PRIVATE ${rapidjson_INCLUDE_DIRS})
target_compile_definitions(alhena_app PRIVATE ALHENA_VERSION="${PROJECT_VERSION}")

# What a toolkit links, before one of the placement libraries. See alhena_add_algorithm.
alhena_add_library(toolkit checkpointing.cpp devices.cpp frame.cpp group_sizes.cpp job.cpp job_options.cpp scan.cpp
  stats.cpp summary.cpp
  PUBLIC Alhena::app Alhena::analysis)

# Each folder adds its sources to one of these libraries, or makes its own.
file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list ${lists})
  get_filename_component(folder ${list} DIRECTORY)
  add_subdirectory(${folder})
endforeach()

alhena_unite(alhena_app COLD
  "console|file_uses|input_options|options|output_options|program|read_account|last_resort|sockets|watchdog")
alhena_unite(alhena_toolkit COLD "job|summary|frame" "diagnostics|distribution|grouping|neighbours|report|scores|vertex_data"
  "checkpointing|devices|job_options|message|page|plots|serve|stats")
