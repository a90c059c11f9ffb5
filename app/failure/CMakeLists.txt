target_sources(alhena_app PRIVATE last_resort.cpp sockets.cpp watchdog.cpp)
target_sources(alhena_toolkit PRIVATE file_watch.cpp)
