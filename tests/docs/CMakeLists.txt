alhena_add_shell_test(programming_page_test programming_test.sh)
alhena_add_shell_test(page_references_test references_test.sh)
add_test(NAME guide_test
  COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/commands.py ${PROJECT_BINARY_DIR}/bin ${PROJECT_SOURCE_DIR}/docs/guide.md)
set_tests_properties(guide_test PROPERTIES TIMEOUT 600)

# The examples of the API reference. api.md goes first, since it has the lines that the others share.
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/api-*.md)
list(PREPEND pages ${PROJECT_SOURCE_DIR}/docs/api.md)
set(examples python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/examples.py)
add_custom_command(OUTPUT api_examples.cpp COMMAND ${examples} write api_examples.cpp ${pages}
  DEPENDS examples.py pages.py ${pages} VERBATIM)
add_executable(api_examples ${CMAKE_CURRENT_BINARY_DIR}/api_examples.cpp)
target_compile_options(api_examples PRIVATE -O0)
target_link_libraries(api_examples PRIVATE Alhena::cpu Alhena::app)
set_target_properties(api_examples PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
add_test(NAME api_examples_test COMMAND ${examples} run $<TARGET_FILE:api_examples> ${pages})
set_tests_properties(api_examples_test PROPERTIES TIMEOUT 600)
