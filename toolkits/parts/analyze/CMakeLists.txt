alhena_add_library(analyze measure_list.cpp PUBLIC Alhena::builtin)
target_include_directories(alhena_analyze PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_options(alhena_analyze PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O1>)
