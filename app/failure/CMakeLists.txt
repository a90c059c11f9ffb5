target_sources(alhena_app PRIVATE last_resort.cpp sockets.cpp watchdog.cpp)
alhena_mark_cold(last_resort.cpp sockets.cpp watchdog.cpp OF alhena_app)
