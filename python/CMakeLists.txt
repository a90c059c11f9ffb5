# The Python package. It has one shared library, which the module and the programs all use, and which links no MPI.
# pip builds it through pyproject.toml. With ALHENA_PYTHON, a build leaves it in package/python, for PYTHONPATH.

add_library(any_mpi STATIC EXCLUDE_FROM_ALL mpi/calls.cpp mpi/library.cpp)
target_include_directories(any_mpi BEFORE PUBLIC mpi ${PROJECT_SOURCE_DIR} ${ALHENA_INCLUDE_DIR})
target_link_libraries(any_mpi PRIVATE ${CMAKE_DL_LIBS})
if(NOT ALHENA_PYTHON)
  return()
endif()

find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module ${SKBUILD_SABI_COMPONENT})
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir OUTPUT_VARIABLE nanobind_ROOT
  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind CONFIG REQUIRED)
set(site ${PROJECT_BINARY_DIR}/package/python)

# Puts a target in this folder of the package, from which it finds the library.
function(alhena_place target folder)
  file(RELATIVE_PATH library /alhena/${folder} /alhena/lib)
  set_target_properties(${target} PROPERTIES
    LIBRARY_OUTPUT_DIRECTORY ${site}/alhena/${folder} RUNTIME_OUTPUT_DIRECTORY ${site}/alhena/${folder}
    INSTALL_RPATH $ORIGIN/${library})
  target_include_directories(${target} BEFORE PRIVATE mpi ${PROJECT_SOURCE_DIR} ${ALHENA_INCLUDE_DIR})
  target_link_options(${target} PRIVATE LINKER:--as-needed)  # which drops a real MPI that the other targets bring
  install(TARGETS ${target} DESTINATION alhena/${folder} COMPONENT python EXCLUDE_FROM_ALL)
  add_dependencies(python_package ${target})
endfunction()
add_custom_target(python_package ALL)

# The sources that include mpi.h are compiled again, against mpi/mpi.h. All other objects are those of the programs.
set(whole base comm edges shard engine io graph analysis toolkit builtin
  ${ALHENA_DEVICE} placement_${ALHENA_DEVICE} analyzer_${ALHENA_DEVICE})
list(TRANSFORM whole PREPEND alhena_)
list(TRANSFORM whole REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE archives)
add_library(python_library SHARED ../core/comm/mpi.cpp ../app/launch.cpp
  "$<FILTER:$<TARGET_OBJECTS:alhena_app>,EXCLUDE,/launch[.]cpp>")
target_link_libraries(python_library PRIVATE -Wl,--whole-archive ${archives} $<TARGET_FILE:any_mpi> -Wl,--no-whole-archive
  ${whole} any_mpi fmt::fmt)
target_link_options(python_library PRIVATE LINKER:-Bsymbolic,--no-undefined)
set_target_properties(python_library PROPERTIES OUTPUT_NAME alhena EXPORT_COMPILE_COMMANDS OFF)
alhena_place(python_library lib)

nanobind_add_module(_native STABLE_ABI NB_SUPPRESS_WARNINGS NB_DOMAIN alhena
  native/arrow.cpp native/graphs.cpp native/module.cpp native/ranks.cpp native/results.cpp native/watch.cpp)
alhena_unite(_native "native/.*")
target_compile_definitions(_native PRIVATE ALHENA_VERSION="${PROJECT_VERSION}")
target_link_libraries(_native PRIVATE python_library OpenMP::OpenMP_CXX fmt::fmt)
alhena_place(_native .)
get_directory_property(nanobind_libraries BUILDSYSTEM_TARGETS)
list(FILTER nanobind_libraries INCLUDE REGEX "^nanobind")
foreach(target ${nanobind_libraries})
  target_compile_options(${target} PRIVATE -w)
endforeach()

# Each program is made again from its own sources and libraries, over the shared one.
set(with_mpi_batch ../toolkits/parts/batch/mailbox.cpp)
foreach(folder toolkits preprocess datasets)
  get_directory_property(programs DIRECTORY ../${folder} BUILDSYSTEM_TARGETS)
  list(FILTER programs INCLUDE REGEX "^${folder}_")
  list(REMOVE_ITEM programs datasets_download)
  foreach(program ${programs})
    get_target_property(name ${program} OUTPUT_NAME)
    get_target_property(linked ${program} LINK_LIBRARIES)
    if(NOT (Alhena::app IN_LIST linked OR name STREQUAL "alhena"))
      continue()  # a program for Gemini
    endif()
    add_executable(python_${name} $<TARGET_OBJECTS:${program}> ${with_mpi_${name}})
    list(FILTER linked EXCLUDE REGEX "analyzer_|NOTFOUND")
    target_link_libraries(python_${name} PRIVATE python_library ${linked})
    set_target_properties(python_${name} PROPERTIES OUTPUT_NAME ${name} LINKER_LANGUAGE CXX EXPORT_COMPILE_COMMANDS OFF)
    alhena_place(python_${name} programs/${folder})
  endforeach()
endforeach()

foreach(script datasets/download slurm/configure)
  string(REPLACE download download.sh source ${script})
  configure_file(../${source} ${site}/alhena/programs/${script} @ONLY)
  cmake_path(GET script PARENT_PATH folder)
  install(PROGRAMS ${site}/alhena/programs/${script} DESTINATION alhena/programs/${folder} COMPONENT python EXCLUDE_FROM_ALL)
endforeach()
install(FILES ../slurm/read-hosts.awk ../slurm/write-configuration.awk DESTINATION alhena/programs/slurm
  COMPONENT python EXCLUDE_FROM_ALL)

# What pip would install from the source folder, for the tests.
file(GLOB modules RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS alhena/*.py alhena/*.pyi alhena/py.typed)
foreach(entry ${modules} nx_alhena)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${entry} ${site}/${entry} SYMBOLIC)
endforeach()
file(CONFIGURE OUTPUT ${site}/alhena-${PROJECT_VERSION}.dist-info/METADATA CONTENT "Name: alhena\nVersion: ${PROJECT_VERSION}\n")
file(CONFIGURE OUTPUT ${site}/alhena-${PROJECT_VERSION}.dist-info/entry_points.txt CONTENT
  "[networkx.backends]\nalhena = nx_alhena.backend\n[networkx.backend_info]\nalhena = nx_alhena:describe\n")
