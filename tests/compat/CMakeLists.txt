# More threads than cores, so that slots would overlap if they could.
alhena_add_test(compat_test algorithms_test.cpp prefetcher_test.cpp steps_test.cpp gemini_graph.cpp
  LINK Alhena::compat RANKS 1 2 3 4 ENVIRONMENT OMP_NUM_THREADS=3)

# The two programs of docs/gemini.md. The first is built as the oldest of Gemini's are.
set(page ${PROJECT_SOURCE_DIR}/docs/gemini.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page})
file(READ ${page} text)
string(REGEX MATCH "```cpp\n([^`]*)```[^c].*```cpp\n([^`]*)```" found "${text}")
file(CONFIGURE OUTPUT callbacks.cpp CONTENT "@CMAKE_MATCH_1@" @ONLY)
file(CONFIGURE OUTPUT rule.cpp CONTENT "@CMAKE_MATCH_2@" @ONLY)
alhena_add_gemini_program(gemini_page_callbacks ${CMAKE_CURRENT_BINARY_DIR}/callbacks.cpp)
alhena_add_algorithm(gemini_page_rule ${CMAKE_CURRENT_BINARY_DIR}/rule.cpp)
set_target_properties(gemini_page_callbacks PROPERTIES CXX_STANDARD 11)
set_target_properties(gemini_page_callbacks gemini_page_rule PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

alhena_add_gemini_program(gemini_misuse misuse.cpp)

alhena_add_shell_test(gemini_programs_test programs_test.sh ${PROJECT_BINARY_DIR}/bin ${MPIEXEC_EXECUTABLE}
  $<TARGET_FILE:gemini_page_callbacks> $<TARGET_FILE:gemini_page_rule> $<TARGET_FILE:gemini_misuse>)
alhena_add_shell_test(gemini_command_lines_test command_lines_test.sh ${PROJECT_BINARY_DIR}/bin ${MPIEXEC_EXECUTABLE})
alhena_add_shell_test(gemini_drop_in_test drop_in_test.sh)
set_tests_properties(gemini_programs_test gemini_command_lines_test gemini_drop_in_test
  PROPERTIES ENVIRONMENT "${ALHENA_TEST_ENVIRONMENT}")
set_tests_properties(gemini_drop_in_test PROPERTIES LABELS long)
