target_sources(alhena_toolkit PRIVATE ${CMAKE_CURRENT_SOURCE_DIR}/command_line.cpp)
