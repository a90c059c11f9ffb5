# How the project's libraries and programs are declared.

# Sources spell includes as users do, "alhena/core/...", so the build tree links the library's folders under that name.
set(ALHENA_INCLUDE_DIR ${PROJECT_BINARY_DIR}/include)
file(MAKE_DIRECTORY ${ALHENA_INCLUDE_DIR}/alhena)
set(ALHENA_HEADER_FOLDERS core gpu algorithms compat app)
foreach(folder ${ALHENA_HEADER_FOLDERS})
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${ALHENA_INCLUDE_DIR}/alhena/${folder} SYMBOLIC)
endforeach()

# alhena_add_library(NAME SOURCES... [PUBLIC targets...] [PRIVATE targets...]) makes alhena_NAME, alias Alhena::NAME.
function(alhena_add_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "PUBLIC;PRIVATE")
  add_library(alhena_${name} STATIC ${arg_UNPARSED_ARGUMENTS})
  add_library(Alhena::${name} ALIAS alhena_${name})
  target_compile_features(alhena_${name} PUBLIC cxx_std_20)
  target_include_directories(alhena_${name} PUBLIC $<BUILD_INTERFACE:${ALHENA_INCLUDE_DIR}>)
  target_link_libraries(alhena_${name} PUBLIC ${arg_PUBLIC} PRIVATE fmt::fmt ${arg_PRIVATE})
endfunction()

# alhena_add_program(NAME SOURCES... [LINK targets...]) makes the target FOLDER_NAME, and the program bin/FOLDER/NAME
# in the build tree, where FOLDER is the calling folder. The Makefile copies bin/ over the source tree.
function(alhena_add_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "LINK")
  get_filename_component(folder ${CMAKE_CURRENT_SOURCE_DIR} NAME)
  add_executable(${folder}_${name} ${arg_UNPARSED_ARGUMENTS})
  target_include_directories(${folder}_${name} PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(${folder}_${name} PRIVATE Alhena::app fmt::fmt ${arg_LINK})
  set_target_properties(${folder}_${name} PROPERTIES
    OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin/${folder})
endfunction()
