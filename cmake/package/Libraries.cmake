# Installs the headers and libraries, and what CMake and pkg-config need to find them. No installed file names the
# prefix, so an installation can be moved.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
find_package(Boost REQUIRED COMPONENTS program_options)

set(staging ${PROJECT_BINARY_DIR}/package)
set(cmake_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Alhena)

# Adds these libraries to the list `found`, with all of ours that they link, in an order that suits a static link.
function(alhena_gather_libraries)
  foreach(name ${ARGN})
    if(NOT name IN_LIST found)
      get_target_property(linked alhena_${name} LINK_LIBRARIES)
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
  list(TRANSFORM found PREPEND -lalhena_ OUTPUT_VARIABLE link_flags)
  set(compile_flags ${OpenMP_CXX_FLAGS})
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
Requires: absl_flat_hash_map fmt libarchive libisal libxxhash numa
Cflags: -I\${includedir} ${compile_flags}
Libs: -L\${libdir} ${link_flags} ${OpenMP_CXX_FLAGS}
")
  install(FILES ${staging}/${module}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig COMPONENT library)
endfunction()

# A Gemini program has compat/ itself on its include path, where our own headers could hide the program's.
foreach(folder ${ALHENA_HEADER_FOLDERS})
  install(DIRECTORY ${folder} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/alhena COMPONENT library
    FILES_MATCHING PATTERN *.hpp PATTERN measures EXCLUDE REGEX "/compat/[^/]*hpp$" EXCLUDE)
endforeach()

set(found)
alhena_gather_libraries(cpu mpi toolkit analyzer_no_gpu compat)
alhena_export_libraries(AlhenaTargets ${found})
if(ALHENA_DEVICE STREQUAL "cuda")
  alhena_export_libraries(AlhenaCudaTargets cuda placement_cuda analyzer_cuda)
  alhena_describe_for_pkg_config(alhena-analyzer-cuda "Alhena's built-in algorithms, on CPUs and GPUs" analyzer_cuda)
endif()

alhena_describe_for_pkg_config(alhena "Alhena's graph engine, in one process" cpu)
alhena_describe_for_pkg_config(alhena-mpi "Alhena's graph engine, over MPI" cpu mpi)
alhena_describe_for_pkg_config(alhena-toolkit "Alhena's graph engine, with the toolkits' frame" placement_no_gpu toolkit)
alhena_describe_for_pkg_config(alhena-analyzer "Alhena's built-in algorithms, on CPUs" analyzer_no_gpu)
alhena_describe_for_pkg_config(alhena-compat "Alhena, for programs written for Gemini" compat)

configure_file(${CMAKE_CURRENT_LIST_DIR}/AlhenaConfig.cmake.in ${staging}/AlhenaConfig.cmake @ONLY)
write_basic_package_version_file(${staging}/AlhenaConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${staging}/AlhenaConfig.cmake ${staging}/AlhenaConfigVersion.cmake cmake/Algorithms.cmake
  DESTINATION ${cmake_folder} COMPONENT library)
install(DIRECTORY cmake/device_pass DESTINATION ${cmake_folder} COMPONENT library)
