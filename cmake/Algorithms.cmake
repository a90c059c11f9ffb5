# Compiling one source for each back end. A device is `cuda`, `no_gpu`, or in the tests `emulated`. This file is
# installed, and outside projects call alhena_add_algorithm.

macro(alhena_enable_cuda)
  set(CMAKE_CUDA_STANDARD 20)
  set(CMAKE_CUDA_RUNTIME_LIBRARY Static)
  enable_language(CUDA)
  # CMake before 3.25.2 does not know this flag.
  set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20)
  set(CMAKE_CUDA20_EXTENSION_COMPILE_OPTION -std=c++20)
endmacro()

# Otherwise a call from device code to a host function is only a warning, and the code vanishes.
set(ALHENA_KERNEL_OPTIONS --expt-relaxed-constexpr -Werror=all-warnings CACHE INTERNAL "")
set(ALHENA_SPILL_OPTION -Xptxas=-warn-spills CACHE INTERNAL "")

# alhena_compile_for(TARGET DEVICE SOURCES...) adds sources as compiled for a GPU: by nvcc, or by the host compiler for
# the emulator. They see ALHENA_DEVICE_PASS, and so get alhena::Gpu from analyzer/backend.hpp.
function(alhena_compile_for target device)
  foreach(source ${ARGN})
    get_filename_component(path ${source} ABSOLUTE)
    get_filename_component(stem ${source} NAME_WE)
    set(wrapper ${CMAKE_CURRENT_BINARY_DIR}/${device}/${stem})
    set(preamble "#define ALHENA_DEVICE_PASS")
    if(device STREQUAL "cuda")
      string(APPEND wrapper .cu)
      string(APPEND preamble "\n#define ALHENA_HD __host__ __device__")
      set(options ${ALHENA_KERNEL_OPTIONS} -Xfatbin=-compress-all)  # compressed, to keep the bundle small
      if(ALHENA_WERROR)
        list(APPEND options ${ALHENA_SPILL_OPTION})
      endif()
      set_source_files_properties(${wrapper} PROPERTIES COMPILE_OPTIONS "${options}")
    else()
      string(APPEND wrapper .cpp)
    endif()
    file(CONFIGURE OUTPUT ${wrapper} CONTENT "${preamble}\n#include \"${path}\"  // NOLINT\n")
    target_sources(${target} PRIVATE ${wrapper})
  endforeach()
endfunction()

# alhena_add_algorithm(TARGET SOURCE [DEVICE device]) makes a program from a source that ends in ALHENA_TOOLKIT. It is
# compiled for the CPU and for the device, by default CUDA where Alhena has it, and each rank picks at run time.
function(alhena_add_algorithm target source)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "DEVICE" "")
  if(arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "alhena_add_algorithm takes one source. Add others with target_sources(${target} PRIVATE ...)")
  endif()
  if(NOT arg_DEVICE AND TARGET Alhena::placement_cuda)
    set(arg_DEVICE cuda)
  elseif(NOT arg_DEVICE)
    set(arg_DEVICE no_gpu)
  endif()
  if(NOT TARGET ${target})
    add_executable(${target})
  endif()
  get_filename_component(source ${source} ABSOLUTE)
  target_sources(${target} PRIVATE ${source})
  target_link_libraries(${target} PRIVATE Alhena::toolkit Alhena::placement_${arg_DEVICE})
  # The engine is compiled into the program, so it is optimised even in a project that has no build type.
  target_compile_options(${target} PRIVATE $<$<CONFIG:>:-O3>)
  if(arg_DEVICE STREQUAL "no_gpu")
    return()
  endif()

  set_property(SOURCE ${source} APPEND PROPERTY COMPILE_DEFINITIONS ALHENA_HAS_DEVICE_PASS)
  if(arg_DEVICE STREQUAL "cuda")
    add_subdirectory(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/device_pass ${target}_cuda EXCLUDE_FROM_ALL)
  else()
    alhena_compile_for(${target} ${arg_DEVICE} ${source})
  endif()
endfunction()
