target_sources(alhena_toolkit PRIVATE checkpoints.cpp fingerprint.cpp folder.cpp manifest.cpp parts.cpp settings.cpp)
