# The native part needs no Java, and is tested with the rest, on emulated GPUs.
alhena_add_analyzer(emulated_spark_analyzer emulated cc pagerank)
alhena_add_test(spark_compute_test compute_test.cpp LINK spark_compute Alhena::emulated_spark_analyzer)

# `make spark-test` builds this target.
if(ALHENA_SPARK)
  alhena_add_jar(spark_test_jar cases.jar JavaCases.java)
  add_custom_target(spark_test
    ${CMAKE_CURRENT_SOURCE_DIR}/run ${ALHENA_SPARK_HOME} ${PROJECT_BINARY_DIR}/spark/alhena-spark.jar
    ${CMAKE_CURRENT_BINARY_DIR}/cases.jar $<TARGET_FILE_DIR:toolkits_pagerank>
    VERBATIM USES_TERMINAL)
  add_dependencies(spark_test spark_jar spark_test_jar spark_benchmark_jar toolkits_pagerank toolkits_cc)
endif()
