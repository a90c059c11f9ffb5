# parts/NAME holds the code that only the program NAME uses.
add_subdirectory(parts/analyze)
add_subdirectory(parts/batch)
add_subdirectory(parts/doctor)
add_subdirectory(parts/openrank)
add_subdirectory(parts/series)

# Every source here is a program. One that includes none of Alhena's own headers was written for Gemini.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${sources})
foreach(source ${sources})
  get_filename_component(name ${source} NAME_WLE)
  file(STRINGS ${source} own_includes REGEX "^[ \t]*#[ \t]*include[ \t]*[\"<]alhena/")
  if(name STREQUAL "alhena")
    add_executable(toolkits_alhena ${source})
    target_compile_definitions(toolkits_alhena PRIVATE ALHENA_VERSION="${PROJECT_VERSION}")
    set_target_properties(toolkits_alhena PROPERTIES
      OUTPUT_NAME alhena RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin/toolkits)
  elseif(NOT own_includes AND ALHENA_ANY_MPI)
    continue()
  elseif(NOT own_includes)
    alhena_add_gemini_program(toolkits_${name} ${source})
    set_target_properties(toolkits_${name} PROPERTIES
      OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin/toolkits)
  elseif(name STREQUAL "batch")
    alhena_add_program(batch ${source} LINK alhena_batch)
  elseif(name STREQUAL "doctor")
    alhena_add_program(doctor ${source} LINK Alhena::doctor Alhena::doctor_${ALHENA_DEVICE})
  elseif(own_includes MATCHES "alhena/app/builtin/")
    alhena_add_program(${name})
    alhena_add_builtin(toolkits_${name} ${name} ${ALHENA_DEVICE})
  else()
    alhena_add_program(${name})
    alhena_add_algorithm(toolkits_${name} ${source})
  endif()
endforeach()

# For `make demo` on a machine with no card, where nvcc would take as long as all the rest.
add_executable(cpu_pagerank EXCLUDE_FROM_ALL)
alhena_add_builtin(cpu_pagerank pagerank no_gpu)
set_target_properties(cpu_pagerank PROPERTIES
  OUTPUT_NAME pagerank RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/cpu/toolkits)
