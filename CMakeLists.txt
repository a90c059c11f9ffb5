cmake_minimum_required(VERSION 3.22)
project(Alhena VERSION 0.1.0 LANGUAGES CXX DESCRIPTION "Distributed CPU and GPU graph analytics")

option(ALHENA_CUDA "Build the CUDA back end where nvcc is found" ON)
option(ALHENA_TESTS "Build the tests" OFF)
option(ALHENA_WERROR "Treat warnings as errors" OFF)
set(ALHENA_SANITIZE "" CACHE STRING "Sanitizers for all host code, such as address,undefined")

include(cmake/Settings.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Targets.cmake)

add_subdirectory(core/base)
add_subdirectory(core/comm)
add_subdirectory(core/io)
add_subdirectory(app)
add_subdirectory(preprocess)
add_subdirectory(datasets)

if(ALHENA_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
