# web/ has the style and the scripts that every page carries. The scripts share one scope, in this order.
set(scripts web/tables.js web/layout.js web/labels.js web/map.js web/model.js web/panel.js web/results.js)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS web/page.css ${scripts})
file(READ web/page.css style)
set(script "")
foreach(file ${scripts})
  file(READ ${file} text)
  string(APPEND script "${text}")
endforeach()
configure_file(assets.cpp.in assets.cpp @ONLY)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/assets.cpp TARGET_DIRECTORY alhena_toolkit
  PROPERTIES SKIP_PRECOMPILE_HEADERS ON)

target_sources(alhena_toolkit PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/assets.cpp diagnostics.cpp distribution.cpp
  grouping.cpp neighbours.cpp page.cpp plots.cpp report.cpp scores.cpp vertex_data.cpp)
