target_sources(alhena_toolkit PRIVATE history.cpp month.cpp series.cpp trends.cpp)
