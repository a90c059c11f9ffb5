target_sources(alhena_toolkit PRIVATE page.cpp plots.cpp)
