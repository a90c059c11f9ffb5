# Language, optimisation and warnings.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ${PROJECT_IS_TOP_LEVEL})
# Installed programs find a cluster's own MPI where they were linked with it.
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
# Programs find the plug-in for Parquet by their run path, in the build folder or in an installation.
set(ALHENA_PLUGIN_DIR ${PROJECT_BINARY_DIR}/plugins)
list(APPEND CMAKE_BUILD_RPATH ${ALHENA_PLUGIN_DIR})
if(NOT CMAKE_BUILD_TYPE AND PROJECT_IS_TOP_LEVEL)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
add_compile_options($<$<CONFIG:>:-O3>)  # in an enclosing project that has no build type

set(warnings -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers)
if(ALHENA_WERROR)
  list(APPEND warnings -Werror)
endif()
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:${warnings}>")

# Answers are the same bits on every processor. GCC would otherwise fuse products with sums on arm64.
add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-ffp-contract=off>)

if(ALHENA_SANITIZE)
  add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-fsanitize=${ALHENA_SANITIZE};-fno-sanitize-recover=all;-g1>")
  add_link_options(-fsanitize=${ALHENA_SANITIZE})
  add_link_options(LINKER:--disable-new-dtags)  # a sanitizer's dlopen sees only the older kind of run path
endif()
