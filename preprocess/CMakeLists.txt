alhena_add_program(convert convert.cpp)
add_subdirectory(events)
alhena_add_program(github github.cpp LINK github_events)
