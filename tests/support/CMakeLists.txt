add_library(test_support STATIC main.cpp command.cpp files.cpp)
target_include_directories(test_support PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(test_support PUBLIC Alhena::app GTest::gtest GTest::gmock rapidcheck fmt::fmt)
target_compile_definitions(test_support PRIVATE
  ALHENA_SOURCE_DIR="${PROJECT_SOURCE_DIR}" ALHENA_BINARY_DIR="${PROJECT_BINARY_DIR}"
  ALHENA_TEST_DATA="${ALHENA_TEST_DATA}" ALHENA_MPIEXEC="${MPIEXEC_EXECUTABLE}")

# Lets Open MPI run more ranks than cores, as root too, with no banner of its own on failure. Other MPIs ignore these.
# With epoll, version 4's mpirun now and then prints a warning as a job aborts, but version 5 cannot start without it.
execute_process(COMMAND ${MPIEXEC_EXECUTABLE} --version OUTPUT_VARIABLE launcher ERROR_QUIET)
if(launcher MATCHES "(OpenRTE|Open MPI). 4")
  set(by_version EVENT_NOEPOLL=1 OMPI_MCA_btl=^openib,ofi,uct)
else()
  set(by_version PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe PRTE_MCA_hwloc_default_binding_policy=none
    OMPI_MCA_btl=self,sm PMIX_MCA_gds=hash OMPI_MCA_patcher=^overwrite)  # the last two suit the sanitizers
endif()
set(ALHENA_TEST_ENVIRONMENT ${by_version}
  OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_rmaps_base_oversubscribe=1
  OMPI_MCA_hwloc_base_binding_policy=none OMPI_MCA_mpi_yield_when_idle=1 OMPI_MCA_orte_execute_quiet=1
  OMPI_MCA_odls_base_sigkill_timeout=0 OMPI_MCA_pml=ob1 OMP_WAIT_POLICY=passive
  CACHE INTERNAL "")

# alhena_run_test(TARGET [NAME name] [RANKS counts...] [ENVIRONMENT settings...]) runs a test program under CTest, once
# for each rank count. One rank, the default, runs with no launcher and so with no MPI.
function(alhena_run_test target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "NAME" "RANKS;ENVIRONMENT")
  if(NOT arg_NAME)
    set(arg_NAME ${target})
  endif()
  if(NOT arg_RANKS)
    set(arg_RANKS 1)
  endif()
  foreach(ranks ${arg_RANKS})
    if(ranks EQUAL 1)
      set(name ${arg_NAME})
      add_test(NAME ${name} COMMAND ${target})
    else()
      set(name ${arg_NAME}.${ranks}_ranks)
      add_test(NAME ${name} COMMAND ${MPIEXEC_EXECUTABLE} -n ${ranks} $<TARGET_FILE:${target}>)
    endif()
    set_tests_properties(${name} PROPERTIES
      TIMEOUT 600 SKIP_RETURN_CODE 77 ENVIRONMENT "${ALHENA_TEST_ENVIRONMENT};${arg_ENVIRONMENT}")
  endforeach()
endfunction()

# alhena_add_test(NAME SOURCES... [LINK targets...] [PROGRAMS targets...] [RANKS counts...] [ENVIRONMENT settings...])
# PROGRAMS are those that the test runs. Tests are compiled lightly, which halves the build.
function(alhena_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "LINK;PROGRAMS;RANKS;ENVIRONMENT")
  add_executable(${name} ${arg_UNPARSED_ARGUMENTS})
  target_compile_options(${name} PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-O0>)
  target_link_libraries(${name} PRIVATE test_support ${arg_LINK})
  if(arg_PROGRAMS)
    add_dependencies(${name} ${arg_PROGRAMS})
  endif()
  alhena_run_test(${name} RANKS ${arg_RANKS} ENVIRONMENT ${arg_ENVIRONMENT})
endfunction()

# alhena_add_shell_test(NAME SCRIPT [ARGUMENTS...]) runs a script that sources expect.sh, from the source folder.
function(alhena_add_shell_test name script)
  add_test(NAME ${name} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/${script} ${ARGN} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES TIMEOUT 600 SKIP_RETURN_CODE 77)
endfunction()

# alhena_add_python_test(NAME FILE) runs a file of pytest's tests, which take their answers from other libraries.
function(alhena_add_python_test name file)
  file(RELATIVE_PATH script ${CMAKE_CURRENT_SOURCE_DIR} ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/pytest.sh)
  alhena_add_shell_test(${name} ${script} ${PROJECT_BINARY_DIR} ${CMAKE_CURRENT_SOURCE_DIR}/${file})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT
    "${ALHENA_TEST_ENVIRONMENT};ALHENA_TEST_DATA=${ALHENA_TEST_DATA};ALHENA_MPIEXEC=${MPIEXEC_EXECUTABLE}")
endfunction()
