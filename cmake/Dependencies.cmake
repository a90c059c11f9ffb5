# Libraries that several floors use, or that decide which are built. Any other is found in the folder that it serves.

find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(fmt 8 REQUIRED)
find_package(PkgConfig REQUIRED)

# Alhena::engine needs none of these. Where one is missing, an enclosing project gets the targets that can do without.
set(need QUIET)
if(ALHENA_PROGRAMS)
  set(need REQUIRED)
endif()
set(MPI_CXX_SKIP_MPICXX ON)
if(ALHENA_ANY_MPI)
  add_library(MPI::MPI_CXX INTERFACE IMPORTED)
  target_link_libraries(MPI::MPI_CXX INTERFACE any_mpi)
  set(MPI_FOUND TRUE)
else()
  # Conda's linker sees none of the system's libraries, which a site's MPI needs in its turn.
  if(DEFINED ENV{CONDA_PREFIX})
    string(APPEND CMAKE_EXE_LINKER_FLAGS " -Wl,--allow-shlib-undefined")
  endif()
  find_package(MPI 3.0 ${need} COMPONENTS CXX)
endif()
if(POLICY CMP0167)
  cmake_policy(SET CMP0167 NEW)  # Boost's own description of itself
endif()
find_package(Boost 1.71 ${need} COMPONENTS program_options)
pkg_check_modules(codecs ${need} IMPORTED_TARGET expat libisal liblzma libzstd)
find_package(BZip2 ${need})  # it has no module for pkg-config
if(NOT BZIP2_FOUND)
  set(codecs_FOUND FALSE)
endif()
pkg_check_modules(rapidjson ${need} RapidJSON)  # only headers, so the installed libraries do not need it

if(NOT codecs_FOUND)
  message(STATUS "Alhena lacks Expat or a compression library, so it has no target but Alhena::engine and Alhena::mpi")
endif()
if(NOT MPI_FOUND)
  message(STATUS "Alhena lacks MPI, so it has no Alhena::mpi, Alhena::compat, Alhena::app or toolkits")
endif()
if(NOT Boost_FOUND OR NOT rapidjson_FOUND)
  message(STATUS "Alhena lacks Boost.Program_options or RapidJSON, so it has no Alhena::app or toolkits")
endif()
