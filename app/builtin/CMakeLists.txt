# The programs that run an Analyzer. Each links one after this.
alhena_add_library(builtin explain.cpp figures.cpp gemini.cpp measure_line.cpp toolkit.cpp PUBLIC Alhena::toolkit)
alhena_unite(alhena_builtin COLD ".*")

# alhena_add_builtin(TARGET NAME DEVICE) makes TARGET the toolkit NAME. It gets only the measures in the source that its
# first line names, or else in that of its own name, so it is built without waiting for the others. `analyze` gets all.
function(alhena_add_builtin target name device)
  set(analyzer analyzer_${device})
  set(measures ${name})
  file(STRINGS ${PROJECT_SOURCE_DIR}/toolkits/${name}.cpp first_line LIMIT_COUNT 1)
  if(first_line MATCHES "analyzer/measures/([a-z_]+)\\.cpp")
    set(measures ${CMAKE_MATCH_1})
  endif()
  if(measures IN_LIST ALHENA_MEASURES)
    set(analyzer ${measures}_analyzer_${device})
    if(NOT TARGET alhena_${analyzer})
      alhena_add_analyzer(${analyzer} ${device} ${measures})
    endif()
  endif()
  if(NOT TARGET ${target})
    add_executable(${target})
  endif()
  target_sources(${target} PRIVATE ${PROJECT_SOURCE_DIR}/toolkits/${name}.cpp)
  target_compile_options(${target} PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O1>)
  if(TARGET alhena_${name})
    target_link_libraries(${target} PRIVATE Alhena::${name})  # the toolkit's own folder of toolkits/parts/
  endif()
  target_link_libraries(${target} PRIVATE Alhena::builtin Alhena::toolkit Alhena::${analyzer})
endfunction()
