# The native part needs no Java, and is tested with the rest, on emulated GPUs.
alhena_add_analyzer(emulated_spark_analyzer emulated cc pagerank)
alhena_add_test(spark_compute_test compute_test.cpp LINK spark_compute Alhena::emulated_spark_analyzer)

# `make spark-test` builds spark_test. The one jar must also pass on Spark 3.5: there the test is a short one, and
# spark_3_test is the whole.
if(ALHENA_SPARK)
  alhena_add_jar(spark_test_jar cases.jar JavaCases.java)
  alhena_fetch_spark(spark_3_home 3.5.10 ${CMAKE_CURRENT_BINARY_DIR}/spark-3)
  set(run ${CMAKE_CURRENT_SOURCE_DIR}/run)
  set(spark_3 ${CMAKE_CURRENT_BINARY_DIR}/spark-3/pyspark)
  set(files ${PROJECT_BINARY_DIR}/spark/alhena-spark.jar ${CMAKE_CURRENT_BINARY_DIR}/cases.jar
    $<TARGET_FILE_DIR:toolkits_analyze>)
  add_custom_target(spark_test COMMAND ${run} ${ALHENA_SPARK_HOME} ${files}
    COMMAND ${run} ${spark_3} ${files} -k every_function -k bad_edges -k stored_arrays VERBATIM USES_TERMINAL)
  add_custom_target(spark_3_test ${run} ${spark_3} ${files} VERBATIM USES_TERMINAL)
  foreach(target spark_test spark_3_test)
    add_dependencies(${target} spark_jar spark_test_jar spark_benchmark_jar spark_3_home toolkits_analyze)
  endforeach()
endif()
