alhena_add_library(compat arrays.cpp edge_file.cpp failure.cpp filesystem.cpp lists.cpp load.cpp mail.cpp mpi.cpp
  runtime.cpp
  PUBLIC MPI::MPI_CXX OpenMP::OpenMP_CXX
  PRIVATE Alhena::graph Alhena::mpi)
include(GNUInstallDirs)
target_include_directories(alhena_compat PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/alhena/compat>)

# The headers are C++11, and Gemini's programs do real work inside assert. The steps are compiled into the program,
# so it is optimised even in a project that has no build type.
set_target_properties(alhena_compat PROPERTIES INTERFACE_COMPILE_FEATURES cxx_std_11)
target_compile_options(alhena_compat INTERFACE -UNDEBUG $<$<CONFIG:>:-O3>)

# Later standards add names such as std::size and std::byte, which clash with a program's own under `using namespace`.
set(ALHENA_GEMINI_STANDARD 14 CACHE STRING "The C++ standard for Gemini's programs in toolkits/")

# alhena_add_gemini_program(TARGET SOURCES...) builds a program as Gemini's Makefile would: with -Wall and no more.
function(alhena_add_gemini_program target)
  add_executable(${target} ${ARGN})
  set_target_properties(${target} PROPERTIES CXX_STANDARD ${ALHENA_GEMINI_STANDARD} CXX_EXTENSIONS ON)
  target_compile_options(${target} PRIVATE -Wno-error -Wno-extra -Wno-pedantic -Wno-shadow -Wno-conversion)
  target_link_libraries(${target} PRIVATE Alhena::compat)
endfunction()
