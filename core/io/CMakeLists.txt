alhena_add_library(io labels.cpp PUBLIC Alhena::comm)

pkg_check_modules(codecs REQUIRED IMPORTED_TARGET libisal libarchive)
target_sources(alhena_io PRIVATE byte_stream.cpp)
target_link_libraries(alhena_io PRIVATE PkgConfig::codecs)
