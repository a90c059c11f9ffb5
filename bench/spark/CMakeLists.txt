if(NOT ALHENA_SPARK)
  return()
endif()

alhena_add_jar(spark_benchmark_jar benchmark.jar BesideGraphX.java)
add_custom_target(spark_benchmark
  ${CMAKE_CURRENT_SOURCE_DIR}/run ${ALHENA_SPARK_HOME} ${PROJECT_BINARY_DIR}/spark/alhena-spark.jar
  ${CMAKE_CURRENT_BINARY_DIR}/benchmark.jar $<TARGET_FILE:datasets_generate>
  VERBATIM USES_TERMINAL)
add_dependencies(spark_benchmark spark_jar spark_benchmark_jar)
