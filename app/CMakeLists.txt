find_package(Boost 1.71 REQUIRED COMPONENTS program_options)
alhena_add_library(app console.cpp graph_output.cpp input_options.cpp launch.cpp options.cpp program.cpp
  PUBLIC Alhena::graph
  PRIVATE Alhena::mpi Boost::program_options)
set_source_files_properties(program.cpp PROPERTIES COMPILE_DEFINITIONS ALHENA_VERSION="${PROJECT_VERSION}")

alhena_add_library(toolkit calibrate.cpp devices.cpp job.cpp job_options.cpp results.cpp shares.cpp stats.cpp
  PUBLIC Alhena::app Alhena::cpu)

# The part of the toolkits' frame that depends on the device. See alhena_add_algorithm.
function(alhena_add_toolkit_library device)
  alhena_add_library(toolkit_${device} PUBLIC Alhena::app Alhena::${device})
  if(device STREQUAL "no_gpu")
    target_sources(alhena_toolkit_no_gpu PRIVATE ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/calibrate_no_gpu.cpp)
  else()
    alhena_compile_for(alhena_toolkit_${device} ${device} ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/calibrate.cpp)
  endif()
endfunction()
alhena_add_toolkit_library(no_gpu)
if(ALHENA_DEVICE STREQUAL "cuda")
  alhena_add_toolkit_library(cuda)
endif()

# Each folder adds its sources to one of these libraries, or makes its own.
file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list ${lists})
  get_filename_component(folder ${list} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
