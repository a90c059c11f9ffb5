target_sources(alhena_toolkit PRIVATE message.cpp serve.cpp)
