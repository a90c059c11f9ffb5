# Installs the headers and libraries, and what CMake and pkg-config need to find them. No installed file names the
# prefix, so an installation can be moved.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(staging ${PROJECT_BINARY_DIR}/package)
set(cmake_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Alhena)

# Adds these libraries to the list `found`, with all of ours that they link, in an order that suits a static link.
function(alhena_gather_libraries)
  foreach(name ${ARGN})
    if(NOT name IN_LIST found)
      get_target_property(linked alhena_${name} LINK_LIBRARIES)
      if(NOT linked)
        get_target_property(linked alhena_${name} INTERFACE_LINK_LIBRARIES)
      endif()
      list(FILTER linked INCLUDE REGEX "^(Alhena::|alhena_)")
      list(TRANSFORM linked REPLACE "^(Alhena::|alhena_)" "")
      alhena_gather_libraries(${linked})
      list(PREPEND found ${name})
    endif()
  endforeach()
  set(found ${found} PARENT_SCOPE)
endfunction()

function(alhena_export_libraries file)
  foreach(name ${ARGN})
    set_target_properties(alhena_${name} PROPERTIES EXPORT_NAME ${name})
    install(TARGETS alhena_${name} EXPORT ${file} COMPONENT library INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  endforeach()
  install(EXPORT ${file} NAMESPACE Alhena:: DESTINATION ${cmake_folder} COMPONENT library)
endfunction()

# alhena_describe_for_pkg_config(MODULE DESCRIPTION LIBRARIES...)
function(alhena_describe_for_pkg_config module description)
  set(found)
  alhena_gather_libraries(${ARGN})
  list(REMOVE_ITEM found cpu)  # it only joins others
  list(TRANSFORM found PREPEND -lalhena_ OUTPUT_VARIABLE link_flags)
  set(compile_flags ${OpenMP_CXX_FLAGS})
  set(modules "absl_flat_hash_map fmt libxxhash numa")
  if(io IN_LIST found)
    string(APPEND modules " expat libisal liblzma libzstd")
    list(APPEND link_flags ${BZIP2_LIBRARIES} -ldl -Wl,-rpath,\${libdir}/alhena/plugins)
  endif()
  if(compat IN_LIST found)
    list(APPEND compile_flags -I\${includedir}/alhena/compat -UNDEBUG)
  endif()
  if(app IN_LIST found)
    list(APPEND link_flags $<TARGET_LINKER_FILE:Boost::program_options>)
  endif()
  if(cuda IN_LIST found)
    list(APPEND link_flags $<TARGET_LINKER_FILE:CUDA::cudart_static> -ldl -lrt -pthread)
  endif()
  if(mpi IN_LIST found)
    list(TRANSFORM MPI_CXX_INCLUDE_DIRS PREPEND -I OUTPUT_VARIABLE folders)
    list(TRANSFORM MPI_CXX_COMPILE_DEFINITIONS PREPEND -D OUTPUT_VARIABLE definitions)
    list(APPEND compile_flags ${folders} ${definitions})
    list(APPEND link_flags ${MPI_CXX_LINK_FLAGS} ${MPI_CXX_LIBRARIES})
  endif()
  list(JOIN compile_flags " " compile_flags)
  list(JOIN link_flags " " link_flags)
  file(RELATIVE_PATH headers ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  file(GENERATE OUTPUT ${staging}/${module}.pc CONTENT "libdir=\${pcfiledir}/..
includedir=\${libdir}/${headers}

Name: ${module}
Description: ${description}
Version: ${PROJECT_VERSION}
Requires: ${modules}
Cflags: -I\${includedir} ${compile_flags}
Libs: -L\${libdir} ${link_flags} ${OpenMP_CXX_FLAGS}
")
  install(FILES ${staging}/${module}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig COMPONENT library)
endfunction()

install(SCRIPT ${CMAKE_CURRENT_LIST_DIR}/Headers.cmake COMPONENT library)
install(CODE "alhena_install_headers([[${PROJECT_SOURCE_DIR}]] [[${CMAKE_INSTALL_INCLUDEDIR}]])" COMPONENT library)
install(DIRECTORY compat/core DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/alhena/compat COMPONENT library
  FILES_MATCHING PATTERN *.hpp)

target_link_options(alhena_io INTERFACE $<INSTALL_INTERFACE:LINKER:-rpath,$<INSTALL_PREFIX>/${CMAKE_INSTALL_LIBDIR}/alhena/plugins>)

set(found)
alhena_gather_libraries(engine mpi)
alhena_export_libraries(AlhenaEngineTargets ${found})
set(exported ${found})
alhena_gather_libraries(cpu toolkit analyzer_no_gpu compat)
list(REMOVE_ITEM found ${exported})
alhena_export_libraries(AlhenaTargets ${found})
if(ALHENA_DEVICE STREQUAL "cuda")
  alhena_export_libraries(AlhenaCudaTargets cuda placement_cuda analyzer_cuda)
  alhena_describe_for_pkg_config(alhena-analyzer-cuda "Alhena's built-in algorithms, on CPUs and GPUs" analyzer_cuda)
endif()

alhena_describe_for_pkg_config(alhena-engine "Alhena's graph engine, for graphs in memory" engine)
alhena_describe_for_pkg_config(alhena "Alhena's graph engine, in one process" cpu)
alhena_describe_for_pkg_config(alhena-mpi "Alhena's graph engine, over MPI" cpu mpi)
alhena_describe_for_pkg_config(alhena-app "Alhena's graph engine, with run_program" cpu app)
alhena_describe_for_pkg_config(alhena-toolkit "Alhena's graph engine, with the toolkits' frame" placement_no_gpu toolkit)
alhena_describe_for_pkg_config(alhena-analyzer "Alhena's built-in algorithms, on CPUs" analyzer_no_gpu)
alhena_describe_for_pkg_config(alhena-compat "Alhena, for programs written for Gemini" compat)

configure_file(${CMAKE_CURRENT_LIST_DIR}/AlhenaConfig.cmake.in ${staging}/AlhenaConfig.cmake @ONLY)
write_basic_package_version_file(${staging}/AlhenaConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${staging}/AlhenaConfig.cmake ${staging}/AlhenaConfigVersion.cmake cmake/Algorithms.cmake
  DESTINATION ${cmake_folder} COMPONENT library)
install(DIRECTORY cmake/device_pass DESTINATION ${cmake_folder} COMPONENT library)
