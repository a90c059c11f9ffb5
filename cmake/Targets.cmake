# How the project's libraries and programs are declared.

# Sources spell includes as users do, "alhena/core/...", so the build tree links the library's folders under that name.
set(ALHENA_INCLUDE_DIR ${PROJECT_BINARY_DIR}/include)
file(MAKE_DIRECTORY ${ALHENA_INCLUDE_DIR}/alhena)
foreach(entry alhena.hpp core gpu algorithms analyzer compat app)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${entry} ${ALHENA_INCLUDE_DIR}/alhena/${entry} SYMBOLIC)
endforeach()

# Reading the standard headers is about a third of what a library's source takes to compile, so they are read once.
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/common_headers.cpp CONTENT "")
add_library(alhena_common_headers OBJECT EXCLUDE_FROM_ALL ${PROJECT_BINARY_DIR}/common_headers.cpp)
target_link_libraries(alhena_common_headers PRIVATE fmt::fmt OpenMP::OpenMP_CXX)
set(headers fmt/format.h algorithm array atomic charconv chrono cmath cstring deque filesystem functional map memory
  numeric optional set span sstream string unordered_map variant vector)
list(TRANSFORM headers REPLACE ".+" "$<$<COMPILE_LANGUAGE:CXX>:<\\0$<ANGLE-R>>")
target_precompile_headers(alhena_common_headers PRIVATE ${headers})
set_target_properties(alhena_common_headers PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
if(CMAKE_CXX_COMPILER_LAUNCHER MATCHES "^[^;]*ccache$")
  list(PREPEND CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_SLOPPINESS=pch_defines,time_macros)  # or it would cache none
  set_target_properties(alhena_common_headers PROPERTIES CXX_COMPILER_LAUNCHER "${CMAKE_CXX_COMPILER_LAUNCHER}")
endif()

# For a library that has OpenMP. Where GCC cannot use the precompiled headers, it reads them as usual.
function(alhena_reuse_headers target)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND NOT CMAKE_DISABLE_PRECOMPILE_HEADERS)
    target_precompile_headers(${target} REUSE_FROM alhena_common_headers)
    target_compile_options(${target} PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-Wno-error=invalid-pch>)
  endif()
endfunction()

# alhena_unite(TARGET [COLD] PATTERNS...) compiles the sources that match each pattern as one, which nearly halves their
# time, so their private names must differ. A program that needs one of them links all. COLD is for code that no run
# spends time in, which at -O1 compiles twice as fast again.
function(alhena_unite target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "COLD" "" "")
  get_target_property(sources ${target} SOURCES)
  get_target_property(folder ${target} SOURCE_DIR)
  foreach(pattern ${arg_UNPARSED_ARGUMENTS})
    set(members ${sources})
    list(FILTER members EXCLUDE REGEX "/united/")
    list(FILTER members INCLUDE REGEX "(^|/)(${pattern})\\.cpp$")
    list(GET members 0 first)
    get_filename_component(first ${first} NAME_WE)
    set(unit ${CMAKE_CURRENT_BINARY_DIR}/united/${first}_and_others.cpp)
    set(text "")
    foreach(member ${members})
      get_filename_component(path ${member} ABSOLUTE BASE_DIR ${folder})
      string(APPEND text "#include \"${path}\"\n")
      set_source_files_properties(${path} TARGET_DIRECTORY ${target} PROPERTIES HEADER_FILE_ONLY ON)
    endforeach()
    file(CONFIGURE OUTPUT ${unit} CONTENT "${text}")
    target_sources(${target} PRIVATE ${unit})
    # GCC takes a private type in an included source for one in a header.
    set(options $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage> $<$<AND:$<BOOL:${arg_COLD}>,$<NOT:$<CONFIG:Debug>>>:-O1>)
    set_source_files_properties(${unit} TARGET_DIRECTORY ${target} PROPERTIES COMPILE_OPTIONS "${options}")
  endforeach()
endfunction()

# alhena_add_library(NAME SOURCES... [PUBLIC targets...] [PRIVATE targets...]) makes alhena_NAME, alias Alhena::NAME.
function(alhena_add_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "PUBLIC;PRIVATE")
  add_library(alhena_${name} STATIC ${arg_UNPARSED_ARGUMENTS})
  add_library(Alhena::${name} ALIAS alhena_${name})
  target_compile_features(alhena_${name} PUBLIC cxx_std_20)
  target_include_directories(alhena_${name} PUBLIC $<BUILD_INTERFACE:${ALHENA_INCLUDE_DIR}>)
  target_link_libraries(alhena_${name} PUBLIC ${arg_PUBLIC} PRIVATE fmt::fmt ${arg_PRIVATE})
  alhena_reuse_headers(alhena_${name})
endfunction()

# alhena_add_program(NAME SOURCES... [LINK targets...]) makes the target FOLDER_NAME, and the program bin/FOLDER/NAME
# in the build tree, where FOLDER is the calling folder. The Makefile copies bin/ over the source tree.
function(alhena_add_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "LINK")
  get_filename_component(folder ${CMAKE_CURRENT_SOURCE_DIR} NAME)
  add_executable(${folder}_${name} ${arg_UNPARSED_ARGUMENTS})
  target_include_directories(${folder}_${name} PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(${folder}_${name} PRIVATE Alhena::app fmt::fmt ${arg_LINK})
  add_dependencies(${folder}_${name} arrow_plugin)
  set_target_properties(${folder}_${name} PROPERTIES
    OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin/${folder})
endfunction()
