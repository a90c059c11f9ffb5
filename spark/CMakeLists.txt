# The jar of SQL functions. Nothing here is built unless it is asked for, and only ALHENA_SPARK looks for Java.

option(ALHENA_SPARK "Declare the targets that need a JDK and Spark" OFF)

function(alhena_add_spark_objects name)
  add_library(${name} OBJECT EXCLUDE_FROM_ALL ${ARGN})
  target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR})
  target_link_libraries(${name} PUBLIC Alhena::cpu fmt::fmt)
endfunction()
alhena_add_spark_objects(spark_compute native/compute.cpp native/no_files.cpp)
alhena_add_spark_objects(spark_fmt native/static_fmt.cpp)
target_compile_options(spark_fmt PRIVATE -O0)

if(NOT ALHENA_SPARK)
  return()
endif()

# A headless JDK has no AWT, which FindJNI demands before CMake 3.24.
find_package(Java 17 REQUIRED COMPONENTS Development)
file(REAL_PATH ${Java_JAVAC_EXECUTABLE} javac)
cmake_path(GET javac PARENT_PATH jdk_programs)

add_library(spark_native MODULE EXCLUDE_FROM_ALL native/jni.cpp)
target_include_directories(spark_native SYSTEM PRIVATE ${jdk_programs}/../include ${jdk_programs}/../include/linux)
alhena_add_analyzer(spark_analyzer ${ALHENA_DEVICE} bc bfs cc cdlp closeness eigenvector kcore lcc leiden pagerank scc
  similar sssp)
target_link_libraries(spark_native PRIVATE spark_compute spark_fmt Alhena::spark_analyzer)
# `nodelete`, because OpenMP's threads outlive a class loader, and their code must too.
target_link_options(spark_native PRIVATE -s -static-libstdc++ -static-libgcc
  LINKER:--as-needed,--gc-sections,--no-undefined,-z,nodelete,--version-script=${CMAKE_CURRENT_SOURCE_DIR}/native/exports.map)
set_target_properties(spark_native PROPERTIES
  OUTPUT_NAME alhena_spark BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH $ORIGIN)

# alhena_fetch_spark(TARGET VERSION FOLDER) gets the pyspark package, which has all of Spark, into FOLDER/pyspark.
function(alhena_fetch_spark target version folder)
  add_custom_command(OUTPUT ${folder}/pyspark/bin/spark-submit
    COMMAND python3 -m venv ${folder}-venv
    COMMAND ${folder}-venv/bin/pip install --quiet --no-compile --no-deps --upgrade --target ${folder} pyspark==${version}
    COMMENT "Fetching Spark ${version}" VERBATIM)
  add_custom_target(${target} DEPENDS ${folder}/pyspark/bin/spark-submit)
endfunction()

set(ALHENA_SPARK_HOME "" CACHE PATH "The Spark to build against; if empty, it is fetched")
if(ALHENA_SPARK_HOME)
  add_custom_target(spark_home)
else()
  set(ALHENA_SPARK_HOME ${CMAKE_CURRENT_BINARY_DIR}/packages/pyspark)
  set(ALHENA_SPARK_HOME ${ALHENA_SPARK_HOME} PARENT_SCOPE)  # for the tests and the benchmark
  alhena_fetch_spark(spark_home 4.1.2 ${CMAKE_CURRENT_BINARY_DIR}/packages)
endif()

# alhena_add_jar(TARGET FILE SOURCES... [LIBRARY target]) compiles Java against Spark, into the calling build folder.
function(alhena_add_jar target jar)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "LIBRARY" "")
  list(TRANSFORM arg_UNPARSED_ARGUMENTS PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/ OUTPUT_VARIABLE sources)
  set(library -)
  if(arg_LIBRARY)
    set(library $<TARGET_FILE:${arg_LIBRARY}>)
  endif()
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/make-jar)
  add_custom_command(OUTPUT ${jar}
    COMMAND ${script} ${jar} ${Java_JAVAC_EXECUTABLE} ${ALHENA_SPARK_HOME} ${library} ${sources}
    DEPENDS ${script} ${sources} ${arg_LIBRARY} spark_home VERBATIM)
  add_custom_target(${target} DEPENDS ${jar})
endfunction()

file(GLOB sources RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS java/alhena/spark/*.java)
alhena_add_jar(spark_jar alhena-spark.jar ${sources} LIBRARY spark_native)
