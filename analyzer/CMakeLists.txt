# Three layers, of which a user's own toolkit links only the first two:
#
#   analysis           checkpoints, columns and their files, and the communities that colour a report
#   placement_DEVICE   sharing a graph among devices, and making an engine on one
#   analyzer_DEVICE    Analyzer, with every measure. A built-in toolkit links one with only its own

set(checkpoint checkpoints.cpp fingerprint.cpp folder.cpp manifest.cpp parts.cpp settings.cpp)
list(TRANSFORM checkpoint PREPEND checkpoint/)
alhena_add_library(analysis ${checkpoint} column.cpp column_file.cpp communities.cpp likely_labels.cpp vertex_options.cpp
  weights_file.cpp PUBLIC Alhena::cpu)
alhena_unite(alhena_analysis COLD "checkpoints|column|folder|likely_labels|manifest|settings|vertex_options")

# Objects, compiled once for however many of the libraries below hold them.
function(alhena_add_objects name)
  add_library(${name} OBJECT EXCLUDE_FROM_ALL ${ARGN})
  target_link_libraries(${name} PRIVATE Alhena::cpu fmt::fmt)
  alhena_reuse_headers(${name})
endfunction()
alhena_add_objects(placement_objects calibrate.cpp placement.cpp shares.cpp)
alhena_add_objects(analyzer_objects analyzer.cpp call.cpp catalogue.cpp files.cpp measure_options.cpp runner.cpp
  subgraphs.cpp table.cpp)
alhena_unite(placement_objects COLD "placement|shares")
alhena_unite(analyzer_objects COLD "analyzer|call|catalogue|measure_options|table")

file(GLOB measures RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/measures CONFIGURE_DEPENDS measures/*.cpp)
list(TRANSFORM measures REPLACE "\\.cpp$" "")
set(ALHENA_MEASURES ${measures} CACHE INTERNAL "")
foreach(measure ${measures})
  alhena_add_objects(measure_${measure} measures/${measure}.cpp)
endforeach()

# alhena_add_analyzer(NAME DEVICE MEASURES...) makes Alhena::NAME, an Analyzer with these sources of measures/.
function(alhena_add_analyzer name device)
  # A source that includes another's header calls what that one compiled.
  foreach(measure ${ARGN})
    file(STRINGS ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/measures/${measure}.cpp used REGEX "^#include .*analyzer/measures/")
    list(TRANSFORM used REPLACE ".*/(.*)\\.hpp.*" "\\1")
    list(APPEND ARGN ${used})
  endforeach()
  list(REMOVE_DUPLICATES ARGN)

  set(passes cpu)
  set(objects analyzer_objects)
  foreach(measure ${ARGN})
    list(APPEND objects measure_${measure})
  endforeach()
  if(NOT device STREQUAL "no_gpu")
    list(APPEND passes gpu)
    list(TRANSFORM objects APPEND _${device} OUTPUT_VARIABLE for_device)
    list(APPEND objects ${for_device})
  endif()
  list(TRANSFORM objects REPLACE ".+" "$<TARGET_OBJECTS:\\0>")

  set(declared "")
  set(called "")
  foreach(pass ${passes})
    foreach(measure ${ARGN})
      string(APPEND declared "void add_${measure}_for_${pass}(Catalogue&);\n")
      string(APPEND called "  builtin::add_${measure}_for_${pass}(catalogue);\n")
    endforeach()
  endforeach()
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/linked_measures.cpp.in ${source} @ONLY)

  alhena_add_library(${name} ${source} ${objects} PUBLIC Alhena::placement_${device})
  set_target_properties(alhena_${name} PROPERTIES EXCLUDE_FROM_ALL ON EXPORT_COMPILE_COMMANDS OFF)
  set_source_files_properties(${source} PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
endfunction()

# alhena_add_device(DEVICE) makes placement_DEVICE and analyzer_DEVICE, and the objects for other analyzers.
function(alhena_add_device device)
  set(here ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
  alhena_add_library(placement_${device} $<TARGET_OBJECTS:placement_objects> PUBLIC Alhena::analysis Alhena::${device})
  if(device STREQUAL "no_gpu")
    target_sources(alhena_placement_no_gpu PRIVATE ${here}/no_gpu.cpp)
  else()
    alhena_compile_for(alhena_placement_${device} ${device} ${here}/calibrate.cpp)
    function(add_device_objects name source)
      add_library(${name}_${device} OBJECT EXCLUDE_FROM_ALL)
      alhena_compile_for(${name}_${device} ${device} ${here}/${source})
      target_link_libraries(${name}_${device} PRIVATE Alhena::${device})
    endfunction()
    add_device_objects(analyzer_objects runner.cpp)
    foreach(measure ${ALHENA_MEASURES})
      add_device_objects(measure_${measure} measures/${measure}.cpp)
    endforeach()
  endif()
  alhena_add_analyzer(analyzer_${device} ${device} ${ALHENA_MEASURES})
  set_target_properties(alhena_analyzer_${device} PROPERTIES EXCLUDE_FROM_ALL $<NOT:$<BOOL:${ALHENA_PROGRAMS}>>)
endfunction()

alhena_add_device(no_gpu)
if(ALHENA_DEVICE STREQUAL "cuda")
  alhena_add_device(cuda)
endif()
add_library(Alhena::analyzer ALIAS alhena_analyzer_${ALHENA_DEVICE})
