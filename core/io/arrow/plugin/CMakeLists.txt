# The plug-in for Parquet and Arrow, built on the Arrow C++ of a pyarrow wheel, or else on one that CMake finds.
# With neither, the target arrow_plugin builds nothing.

include(GNUInstallDirs)
set(least_version 23)  # the first that can cap a file's memory
set(ALHENA_PYARROW ${PROJECT_BINARY_DIR}/python/lib/*/site-packages/pyarrow CACHE STRING "The pyarrow to build on")

file(GLOB wheel_libraries CONFIGURE_DEPENDS ${ALHENA_PYARROW}/libarrow.so.* ${ALHENA_PYARROW}/libparquet.so.*)
if(wheel_libraries MATCHES "^([^;]*)/libarrow\\.so\\.([0-9]+)[0-9][0-9];[^;]*$")
  set(wheel ${CMAKE_MATCH_1})
  set(version ${CMAKE_MATCH_2})
else()
  find_package(Parquet QUIET CONFIG)  # with no version, as it would accept only that major one
  set(version ${Parquet_VERSION})
endif()
if(NOT (wheel OR TARGET Parquet::parquet_shared) OR version VERSION_LESS least_version)
  message(STATUS "Parquet and Arrow are left out, for want of Arrow ${least_version} or later. `make parquet` gets it")
  add_custom_target(arrow_plugin)
  return()
endif()
message(STATUS "Parquet and Arrow are built on Arrow ${version}")

add_library(arrow_plugin MODULE reading.cpp writing.cpp)
alhena_unite(arrow_plugin "reading|writing")
target_compile_options(arrow_plugin PRIVATE -O0)  # the time goes to Arrow's own code
target_include_directories(arrow_plugin PRIVATE ${ALHENA_INCLUDE_DIR})
set_target_properties(arrow_plugin PROPERTIES
  OUTPUT_NAME alhena_arrow LIBRARY_OUTPUT_DIRECTORY ${ALHENA_PLUGIN_DIR} CXX_VISIBILITY_PRESET hidden)
install(TARGETS arrow_plugin DESTINATION ${CMAKE_INSTALL_LIBDIR}/alhena/plugins COMPONENT programs)

if(NOT wheel)
  target_link_libraries(arrow_plugin PRIVATE Parquet::parquet_shared Arrow::arrow_shared)
  return()
endif()
target_include_directories(arrow_plugin SYSTEM PRIVATE ${wheel}/include)
target_link_libraries(arrow_plugin PRIVATE ${wheel_libraries})

# An installation outlives the wheel, so it gets copies of the two libraries, with their licences.
file(GLOB_RECURSE licences ${wheel}-*.dist-info/LICENSE* ${wheel}-*.dist-info/NOTICE*)
set_target_properties(arrow_plugin PROPERTIES INSTALL_RPATH $ORIGIN INSTALL_RPATH_USE_LINK_PATH OFF)
install(FILES ${wheel_libraries} ${licences} DESTINATION ${CMAKE_INSTALL_LIBDIR}/alhena/plugins COMPONENT programs)
